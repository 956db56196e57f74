#ifndef GVGEN_REWRITE_PARAMETERS_H
#define GVGEN_REWRITE_PARAMETERS_H

#include "emulate/rewrite_functions.h"

/* The names of those that are written with & or *. A pack of references ends with "...". */
typedef struct {
    Strings references, pointers;
} Parameters;

Parameters function_parameters(const Function *function);

#endif
