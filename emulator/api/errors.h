#ifndef GVGEN_API_ERRORS_H
#define GVGEN_API_ERRORS_H

#include "driver_types.h"

/* What cudaGetLastError returns and clears. A call that succeeds leaves it alone. */
extern _Thread_local cudaError_t last_error;
/* What each call that needs the device returns, from a kernel's fault until the program ends. */
extern cudaError_t sticky_error;

#endif
