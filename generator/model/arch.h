/* GPU architectures as people write them. Whether nvcc knows one is for the build to check: the
 * project may be built on another machine. */
#ifndef GVGEN_ARCH_H
#define GVGEN_ARCH_H

#include "base/report.h"

/* Turns "sm_90, 8.6" into "86 90", and "native" into "". */
const char *arch_parse(const char *typed, Place place);

#endif
