#ifndef GVGEN_EMULATOR_RACE_H
#define GVGEN_EMULATOR_RACE_H

#include "runtime/access.h"

/* Compares a use within the region with the earlier ones of its bytes, and remembers it. */
void race_check(Region *region, const Use *use);

#endif
