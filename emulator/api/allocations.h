#ifndef GVGEN_API_ALLOCATIONS_H
#define GVGEN_API_ALLOCATIONS_H

#include "call.h"

/* Gives the program new memory, or NULL if `size` is 0 or there is no room. */
cudaError_t allocate(Call *call, void **pointer, Space space, size_t size, unsigned flags);
/* Frees a region once the device is idle, as a GPU does. */
cudaError_t release_when_idle(Call *call, Region *region);

#endif
