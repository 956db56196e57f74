/* A small case of a kernel, worked out without running it. Its test checks the CPU version on it.
 */
#ifndef GVGEN_KNOWN_VALUES_H
#define GVGEN_KNOWN_VALUES_H

#include "kernel/formula.h"

/* Each list has one item for each parameter. An array's values are its first few; zeros follow. */
typedef struct {
    SizeValues sizes;
    Strings *inputs; /* as C literals */
    Strings *results; /* of the written arrays */
} KnownValues;

KnownValues known_values_of(const Signature *signature, const Formula *formula);

#endif
