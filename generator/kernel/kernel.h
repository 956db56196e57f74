/* A kernel that is to be written or timed: its signature, and what its test and benchmark need.
 * That comes from a pattern's template.ini, or is worked out from the user's signature. */
#ifndef GVGEN_KERNEL_H
#define GVGEN_KERNEL_H

#include "kernel/known_values.h"
#include "kernel/trial_sizes.h"

typedef struct {
    const char *pattern; /* or NULL */
    const char *type; /* of a pattern's elements */
    Signature signature;
    const Formula *formula; /* NULL for a pattern, which has bodies of its own */
    KnownValues known;
    SizeCases test_sizes;
    SizeValues bench_sizes;
    size_t random_limit; /* that the random inputs stay below; 0 for the usual one */
    const char *float_tolerance;
    const char *does; /* a sentence; or NULL */
    bool works_in_place; /* its result may be one of its inputs */
} Kernel;

Kernel kernel_from_signature(const char *text, Place origin);
/* `type` is one of kernel_types, whose first is the pattern's default. */
Kernel kernel_from_pattern(const char *pattern, const char *type);
/* Returns whether the demo has a kernel of that name. */
bool kernel_from_demo(const char *name, Kernel *kernel);
Strings kernel_types(const char *pattern);
/* How far a test lets a result of that type be off, as a number in C or Python. */
const char *kernel_tolerance(const Kernel *kernel, CType type);

#endif
