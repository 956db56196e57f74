/* A kernel's parameters, as in "double alpha, const double x[n], out double y[n]". */
#ifndef GVGEN_SIGNATURE_H
#define GVGEN_SIGNATURE_H

#include "base/report.h"
#include "kernel/c_type.h"

/* The test of known values keeps each array in the program itself, which limits fixed sizes. */
enum { MOST_DIMENSIONS = 3, MOST_SIZES = 6, LARGEST_FIXED_SIZE = 1 << 21 };

typedef struct Parameter Parameter;

/* What stands in one pair of brackets: `factor`, times the sizes, plus `offset`. */
typedef struct {
    size_t factor, offset;
    const Parameter *sizes[MOST_SIZES];
    size_t size_count;
} Extent;

struct Parameter {
    const char *name;
    const char *code_name; /* what templates get; see kernel/names.h */
    CType type;
    size_t position; /* in the signature */
    size_t rank; /* 0 for a scalar */
    Extent extents[MOST_DIMENSIONS];
    bool is_read, is_written; /* of an array */
    bool is_size; /* of a scalar: it is named in brackets */
};

typedef Parameter *ParameterPointer;
typedef LIST(ParameterPointer) Parameters;

typedef struct {
    Parameters all; /* with the sizes that only brackets name, at the end */
    Parameters arrays, sizes;
    Parameters scalars; /* that are not sizes */
    const char *text; /* on one line */
} Signature;

/* Fails with a caret. `origin` is where a file has the text, or COMMAND_LINE. */
Signature signature_parse(const char *text, Place origin);

/* A value for each size, at its parameter's position. */
typedef const size_t *SizeValues;

/* These are doubles, since a product can overflow any integer. */
double extent_value(const Extent *extent, SizeValues values);
double array_length(const Parameter *array, SizeValues values);
bool extents_have_size(const Extent *extents, size_t count, const Parameter *size);
/* Whether they multiply the same sizes, in any order. */
bool extents_share_sizes(const Extent *a, const Extent *b);

/* Each is a C expression of type size_t, or a number, that can be a factor. */
const char *size_code(const Parameter *size);
const char *extent_code(const Extent *extent);
const char *extents_code(const Extent *extents, size_t count);
/* The same for one that can be a divisor. */
const char *extent_divisor(const Extent *extent);
/* As it stands in its brackets. */
const char *extent_text(const Extent *extent);
/* Such as "m[rows][cols]". */
const char *array_shape(const Parameter *array);

#endif
