/* Warning of generated files that the user's ignore rules would keep out of a clone. */
#ifndef GVGEN_IGNORED_H
#define GVGEN_IGNORED_H

#include "project/plan.h"

/* Gives a note for each rule that hides some of the paths. Those that do not exist do not count. */
void ignored_warn(const char *root, Strings paths);
/* The same for the files of a plan that has been applied. */
void ignored_warn_of_plan(const Plan *plan);

#endif
