/* The source list as a file that people edit: sources.mk, sources.cmake or sources.am.
 * All three name a variable and then give it paths. The build system's template.ini says, under
 * [list], which variables hold which role. A program or test can also be a name, whose files
 * are in NAME_SOURCES. */
#ifndef GVGEN_SOURCE_LIST_H
#define GVGEN_SOURCE_LIST_H

#include "base/report.h"
#include "model/targets.h"

#define CONFLICT_REMEDY "Keep the lines that you want, and delete the markers."

typedef enum {
    ROLE_SOURCE, /* of the library */
    ROLE_PROGRAM, /* the file with a program's main */
    ROLE_TEST,
    ROLE_INCLUDE,
    ROLE_AS_CUDA,
    ROLE_INSTALLED, /* its `path` is a program's name */
    ROLE_OWN, /* another file of the program or test before it */
    ROLE_COUNT
} Role;

/* One word of the list, and where it stands. */
typedef struct {
    Role role;
    const char *path;
    const char
        *program; /* the name of its program or test; NULL where the file's name gives that */
    const char *start, *end; /* of its statement in the list's text, with any NAME_SOURCES below */
    const char *own_start, *own_end; /* of its NAME_SOURCES, which may stand elsewhere; or NULL */
    const char *at; /* the path itself */
    bool conditional; /* inside an if */
    bool computed; /* after a $, so it may be only a part of a path, as in $(addprefix src/,a.c) */
    bool stubbed; /* listed by its stub */
    bool foreign; /* its meaning is plain, but this build needs it spelt another way */
} ListEntry;

typedef struct {
    const char *file, *text;
    Buffer bytes; /* as on the disk, if it was read from there */
    LIST(ListEntry) entries;
    const char *settled[ROLE_COUNT]; /* where the last plain assignment for each role ends */
    Place beyond; /* the first thing that gvgen cannot follow, such as a wildcard; or zero */
    Strings unread; /* where each statement starts that has such a thing, or names a header */
} SourceList;

const char *source_list_name(const char *build);
SourceList source_list_parse(const char *build, const char *file, const char *text);
/* Whether the project has a list of its own: one that was removed stays removed. */
bool source_list_is_present(const char *build, const char *root);
/* Fails if the file is missing. */
SourceList source_list_load(const char *build, const char *root);
/* Where it has a merge's conflict markers; or zero. */
Place source_list_conflict(const SourceList *list);
/* Loads it, and fails at such markers too. */
SourceList source_list_read(const char *build, const char *root);
/* What it says is built. Each thing comes once, though git's union merge can repeat a line. */
Targets source_list_targets(const SourceList *list, const char *project_name);
/* The same for two files just if Automake would compile them to one object. It names that after the
 * source, with a prefix for the library's host files. */
const char *source_list_object(const char *path, bool in_library);
/* Why that build system cannot name the path, or NULL if it can. */
const char *source_list_path_problem(const char *build, const char *path);

#endif
