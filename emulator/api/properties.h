#ifndef GVGEN_API_PROPERTIES_H
#define GVGEN_API_PROPERTIES_H

#include "driver_types.h"

/* All but totalGlobalMem, which depends on the machine. */
extern const struct cudaDeviceProp device_properties;

#endif
