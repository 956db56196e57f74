/* What gvgen update plans, and refuses, in moving a project to another build system. */
#ifndef GVGEN_BUILD_CHANGE_H
#define GVGEN_BUILD_CHANGE_H

#include "model/source_list.h"
#include "plan/reconcile.h"

/* Plans the new list, for the renderer's targets, and retires the old. `old` is the renderer that
 * wrote that. Fails at what the new list cannot say. */
void build_change_carry_list(Update *update, const Renderer *renderer, const Renderer *old,
                             const SourceList *list);
/* Once all else is planned: fails if a file is in the new build's way, other than those in
 * `reconciled`, and tells what the old build left. */
void build_change_finish(Update *update, const char *from, const char *to, const Map *reconciled);

#endif
