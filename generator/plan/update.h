/* What gvgen update plans. */
#ifndef GVGEN_UPDATE_H
#define GVGEN_UPDATE_H

#include "model/source_list.h"
#include "plan/reconcile.h"

/* `stored` is what gvgen.ini says, and `wanted` what the project is to become. The source list
 * joins the targets that `wanted` has already. */
Update update_plan(const char *root, const Project *stored, const Project *wanted,
                   const Layer *team);
/* The same for gvgen remove, which sees to the `removed` files itself and has made the list
 * `shorter`. Only here can the demo go. */
Update update_plan_without(const char *root, const Project *stored, const Project *wanted,
                           const Layer *team, Strings removed, const SourceList *shorter);

#endif
