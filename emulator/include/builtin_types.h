#ifndef GVGEN_BUILTIN_TYPES_H
#define GVGEN_BUILTIN_TYPES_H

#include "driver_types.h"
#include "vector_types.h"

#endif
