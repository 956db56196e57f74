/* Warning of the user's git settings where they would break a clone. */
#ifndef GVGEN_CLONE_WARNINGS_H
#define GVGEN_CLONE_WARNINGS_H

#include "plan/plan.h"

/* Gives a note for each rule that hides some of the paths. Those that do not exist do not count. */
void clone_warn_of_ignored(const char *root, Strings paths);
/* The same for the files of a plan that has been applied. */
void clone_warn_of_plan(const Plan *plan);
/* For a .gitattributes that is not gvgen's, and lets git give the scripts CRLF. */
void clone_warn_of_endings(const char *root);

#endif
