/* The formula that a kernel from a signature starts with. It is data, so that the kernel, the CPU
 * version and the test's known values all come from one source. */
#ifndef GVGEN_FORMULA_H
#define GVGEN_FORMULA_H

#include "kernel/signature.h"

/* Up to three for the thread's element, and up to three that are summed over. */
enum { MOST_INDICES = 2 * MOST_DIMENSIONS, NO_INDEX = MOST_INDICES };

typedef struct {
    enum { OPERAND_NUMBER, OPERAND_SCALAR, OPERAND_ELEMENT, OPERAND_INDEX, OPERAND_SUM } kind;
    size_t number;
    const Parameter *parameter;
    size_t indices[MOST_DIMENSIONS]; /* of an element, into the formula's; NO_INDEX stands for 0 */
} Operand;

typedef LIST(Operand) Product;
typedef LIST(Product) Terms; /* which are added */

typedef struct {
    Operand target;
    Terms terms;
} Assignment;

typedef struct {
    const Parameter *result; /* the first written array */
    Extent extents[MOST_INDICES]; /* of each index; the result's come first */
    size_t index_count;
    Terms summand; /* what OPERAND_SUM adds up, over the other indices */
    LIST(Assignment) assignments;
    Parameters cleared; /* `out` arrays of another shape, which are set to zero */
    Parameters unused;
} Formula;

Formula formula_for(const Signature *signature);
/* Whether the result has as many elements at any sizes. */
bool formula_has_fixed_threads(const Formula *formula);

#endif
