/* Brings one file up to date: what was generated before, what is now, and what is on the disk. */
#ifndef GVGEN_RECONCILE_H
#define GVGEN_RECONCILE_H

#include "plan/plan.h"
#include "plan/render.h"

typedef struct {
    const char *verb, *path;
    const char *detail; /* "" if the verb says it all */
    const char *diff; /* a change that found no place; or NULL */
    bool unresolved; /* the user must act before the project is current */
} Event;

typedef struct {
    Plan plan;
    LIST(Event) events;
    Strings generated; /* the paths of all that gvgen writes for the project, changed or not */
    Targets targets; /* what the project then builds */
} Update;

void reconcile_current(Update *update, const Output *output);
/* For a file that was never written. Returns whether it now will be, or already is the same. */
bool reconcile_new(Update *update, const Output *output);
/* For a file that is no longer generated. If it was edited it stays, or with `aside` is renamed. */
void reconcile_retired(Update *update, const char *path, Buffer generated, bool aside);
void update_tell(Update *update, const char *verb, const char *path, const char *detail);
/* Plans a file in .gvgen/unplaced/ that holds the difference, and returns its path. */
const char *update_keep_diff(Update *update, const char *path, Buffer before, Buffer after,
                             const char **diff);
/* Plans PATH.gvgen-old, with a number if that is taken, and returns its path. */
const char *update_keep_copy(Update *update, const char *path, Buffer yours);
/* What a file holds. Empty if it is missing, or is something that gvgen leaves alone. */
Buffer update_read(const Update *update, const char *path);
/* Says what is at a path that is a link, lies behind one, or is no regular file. */
const char *update_obstacle(const Update *update, const char *path);
bool update_is_unresolved(const Update *update);

#endif
