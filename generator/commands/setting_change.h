/* For gvgen add: a changed setting changes the build files, and so takes a whole update. */
#ifndef GVGEN_SETTING_CHANGE_H
#define GVGEN_SETTING_CHANGE_H

#include "plan/reconcile.h"

/* Fails if the project cannot be updated. Returns its team's layer, or NULL. */
const Layer *setting_change_prepare(const char *root, Project *wanted);
/* Returns the exit code. */
int setting_change_apply(const Project *stored, const Project *wanted, const Update *update,
                         bool dry_run);

#endif
