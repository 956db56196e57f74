/* A kernel's parameters, as in "double alpha, const double x[n], out double y[n]". */
#ifndef GVGEN_SIGNATURE_H
#define GVGEN_SIGNATURE_H

#include "base/report.h"
#include "kernel/c_type.h"

enum { MOST_DIMENSIONS = 3 };

typedef struct Parameter Parameter;

/* What stands in one pair of brackets: a size, a number, or their sum. */
typedef struct {
    const Parameter *size; /* or NULL */
    size_t number;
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

size_t extent_value(Extent extent, SizeValues values);
/* A double, since a product can overflow any integer. */
double array_length(const Parameter *array, SizeValues values);

/* Each is a C expression of type size_t, or a number, that can be a factor. */
const char *extent_code(Extent extent);
const char *extents_code(const Extent *extents, size_t count);
/* Such as "m[rows][cols]". */
const char *array_shape(const Parameter *array);

#endif
