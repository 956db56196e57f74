/* What the program has set for each kernel, which is known by its address. */
#ifndef GVGEN_API_KERNELS_H
#define GVGEN_API_KERNELS_H

#include "call.h"

/* It needs the device. */
cudaError_t need_kernel(Call *call, const void *kernel);
/* The most dynamic shared memory that a launch of it may ask for. */
size_t kernel_most_shared(const void *kernel);

#endif
