/* The only way to change a project. From apply_new or apply_changes to apply_commit, any error or
 * interrupt undoes all that was done. */
#ifndef GVGEN_APPLY_H
#define GVGEN_APPLY_H

#include "plan/plan.h"

/* Keeps other runs out until this one ends, and undoes the work of one that was killed. Call it
 * before reading the project. With `read_only` it fails in place of undoing. */
void apply_lock(const char *root, bool read_only);

/* For a new or empty folder, where the plan only creates. */
void apply_new(const Plan *plan);
/* For a locked folder, whose root is an absolute path with no link in it. */
void apply_changes(const Plan *plan);
void apply_git_init(const Plan *plan);
void apply_commit(void);

#endif
