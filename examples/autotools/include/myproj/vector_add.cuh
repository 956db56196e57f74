/* sum[i] = a[i] + b[i] for each i below n. `sum` may be `a` or `b`, but must not partly overlap
 * them. This header is plain C, with no CUDA header in it, so any compiler can read it. */
#ifndef MYPROJ_VECTOR_ADD_CUH
#define MYPROJ_VECTOR_ADD_CUH

#include <stddef.h>

#include "myproj/device.h"

/* nvcc compiles .cu files as C++, which adds the parameter types to a function's symbol.
 * extern "C" keeps the plain name, the one that a C caller asks the linker for. */
#ifdef __cplusplus
extern "C" {
#endif

struct CUstream_st; /* what a cudaStream_t points to */

/* On the GPU, from host memory, and waits for the result. Fastest with pinned_alloc's memory. */
DeviceStatus vector_add(const float *a, const float *b, float *sum, size_t n);

/* On the GPU, from device memory. Queues the work on `stream` (NULL for the default one) and
 * returns at once: synchronise the stream, and check that call, before you read the result. */
DeviceStatus vector_add_device(const float *d_a, const float *d_b, float *d_sum, size_t n,
    struct CUstream_st *stream);

void vector_add_cpu(const float *a, const float *b, float *sum, size_t n);

#ifdef __cplusplus
}
#endif

#endif
