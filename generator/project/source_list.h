/* The source list as a file that people edit: sources.mk, sources.cmake or sources.am.
 * All three name a variable and then give it paths. The build system's template.ini says, under
 * [list], which variables hold which role. */
#ifndef GVGEN_SOURCE_LIST_H
#define GVGEN_SOURCE_LIST_H

#include "base/report.h"
#include "project/render.h"
#include "project/sources.h"

typedef struct {
    Source source;
    const char *start, *end; /* of the whole statement that holds it, within the list's text */
    bool conditional; /* inside an if */
} ListEntry;

typedef struct {
    const char *file, *text;
    LIST(ListEntry) entries;
    const char *settled[ROLE_COUNT]; /* where the last plain assignment for each role ends */
    Place beyond; /* the first thing that gvgen cannot follow, such as a wildcard; or zero */
} SourceList;

const char *source_list_name(const char *build);
SourceList source_list_parse(const char *build, const char *file, const char *text);
/* Fails if the file is missing. */
SourceList source_list_read(const char *build, const char *root);
Sources source_list_sources(const SourceList *list);
/* The list's text with a line for each source that it lacks, in order. All else is kept. */
const char *source_list_add(const SourceList *list, const Renderer *renderer, Sources sources);
const char *source_list_remove(const SourceList *list, const char *path);
/* A whole new list. */
const char *source_list_render(const Renderer *renderer, Sources sources);
/* Why that build system cannot name the path, or NULL if it can. */
const char *source_list_path_problem(const char *build, const char *path);

#endif
