/* What gvgen update plans for a project that has lost .gvgen/, as a clone has if that was never
 * committed. */
#ifndef GVGEN_RECOVERY_H
#define GVGEN_RECOVERY_H

#include "plan/reconcile.h"

/* Changes no file that is there, except to record a template in gvgen.ini. Fails if `wanted` has
 * other choices than `stored`. */
Update recovery_plan(const char *root, const Project *stored, const Project *wanted,
                     const Layer *team);

#endif
