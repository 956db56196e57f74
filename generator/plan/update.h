/* What gvgen update plans. */
#ifndef GVGEN_UPDATE_H
#define GVGEN_UPDATE_H

#include "plan/reconcile.h"

/* `stored` is what gvgen.ini says, and `wanted` what the project is to become. The source list
 * joins the targets that `wanted` has already. */
Update update_plan(const char *root, const Project *stored, const Project *wanted,
                   const Layer *team);

#endif
