/* The source list as a file that people edit: sources.mk, sources.cmake or sources.am.
 * All three name a variable and then give it paths. The build system's template.ini says, under
 * [list], which variables hold which role. A program or test can also be a name, whose files
 * are in NAME_SOURCES. */
#ifndef GVGEN_SOURCE_LIST_H
#define GVGEN_SOURCE_LIST_H

#include "base/report.h"
#include "model/sources.h"

#define CONFLICT_REMEDY "Keep the lines that you want, and delete the markers."

typedef struct {
    Source source;
    const char *start, *end; /* of the whole statement that holds it, within the list's text */
    const char *at; /* the path itself */
    bool conditional; /* inside an if */
    bool computed; /* after a $, so it may be only a part of a path, as in $(addprefix src/,a.c) */
} ListEntry;

typedef struct {
    const char *file, *text;
    Buffer bytes; /* as on the disk, if it was read from there */
    LIST(ListEntry) entries;
    const char *settled[ROLE_COUNT]; /* where the last plain assignment for each role ends */
    Place beyond; /* the first thing that gvgen cannot follow, such as a wildcard; or zero */
} SourceList;

const char *source_list_name(const char *build);
SourceList source_list_parse(const char *build, const char *file, const char *text);
/* Fails if the file is missing. */
SourceList source_list_load(const char *build, const char *root);
/* Where it has a merge's conflict markers; or zero. */
Place source_list_conflict(const SourceList *list);
/* Loads it, and fails at such markers too. */
SourceList source_list_read(const char *build, const char *root);
/* Each once, though git's union merge can repeat a line. */
Sources source_list_sources(const SourceList *list);
/* Why that build system cannot name the path, or NULL if it can. */
const char *source_list_path_problem(const char *build, const char *path);

#endif
