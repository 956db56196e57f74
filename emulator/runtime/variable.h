/* The __device__, __constant__, __managed__ and __shared__ variables, which announce themselves. */
#ifndef GVGEN_EMULATOR_VARIABLE_H
#define GVGEN_EMULATOR_VARIABLE_H

#include "runtime/region.h"

/* In an unchecked run each worker has its own, as far from `worker` as `start` is from `low`. */
extern Regions shared_variables;

/* If the region is a variable, gives it its first value again. */
void variable_restore(Region *region);

#endif
