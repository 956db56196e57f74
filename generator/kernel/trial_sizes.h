/* The sizes at which a kernel from a signature is tested and timed. */
#ifndef GVGEN_TRIAL_SIZES_H
#define GVGEN_TRIAL_SIZES_H

#include "kernel/formula.h"

typedef LIST(SizeValues) SizeCases;

/* Empty, single, a few blocks and many; odd, and different from one another. */
SizeCases trial_sizes_for_test(const Signature *signature, const Formula *formula);
/* Arrays that are far larger than a GPU's cache, where the work allows it. */
SizeValues trial_sizes_for_bench(const Signature *signature, const Formula *formula);
/* Whether the arrays are small at those sizes, and the formula, if there is one, is quick. */
bool trial_sizes_are_quick(const Signature *signature, const Formula *formula, SizeValues sizes);

#endif
