/* What gvgen remove plans. */
#ifndef GVGEN_REMOVAL_H
#define GVGEN_REMOVAL_H

#include "plan/departure.h"
#include "plan/reconcile.h"
#include "plan/uses.h"

typedef struct {
    Update update;
    Uses uses; /* those that will remain */
} Removal;

Strings removal_kinds(void);
/* `stored` is what gvgen.ini says, and `team` its template, or NULL if that is out of reach. */
Removal removal_plan(const Inventory *inventory, const Project *stored, const Layer *team,
                     const Departure *departure);

#endif
