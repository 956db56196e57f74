/* The only code that writes to a project. From apply_begin to apply_commit, any error or
 * interrupt undoes all that was done. */
#ifndef GVGEN_APPLY_H
#define GVGEN_APPLY_H

#include "project/plan.h"

/* Makes the plan's changes. It never overwrites a file. */
void apply_begin(const Plan *plan);
void apply_git_init(const Plan *plan);
void apply_commit(void);

#endif
