/* Error checking for code that calls the CUDA runtime. */
#ifndef MYPROJ_CUDA_CHECK_H
#define MYPROJ_CUDA_CHECK_H

#include <cuda_runtime_api.h>
#include <stdbool.h>

#include "myproj/device.h"

/* True if `call` failed; device_error() then gives the file, line, call and reason. */
#define CUDA_FAILED(call) cuda_failed((call), #call, __FILE__, __LINE__)

/* Returns from the function if `call` fails. Its variable has a name that hides none of yours. */
#define CUDA_TRY(call) \
    do { \
        cudaError_t cuda_try_error = (call); \
        if (cuda_failed(cuda_try_error, #call, __FILE__, __LINE__)) \
            return cuda_found_no_gpu(cuda_try_error) ? DEVICE_ABSENT : DEVICE_FAILED; \
    } while (0)

/* One error covers both a missing driver and an old one. Only the first has version 0. */
static inline bool cuda_found_no_gpu(cudaError_t error)
{
    int driver = 0;
    if (error == cudaErrorInsufficientDriver)
        return cudaDriverGetVersion(&driver) == cudaSuccess && driver == 0;
    return error == cudaErrorNoDevice || error == cudaErrorStubLibrary;
}

#ifdef __cplusplus
extern "C" {
#endif

bool cuda_failed(cudaError_t error, const char *call, const char *file, int line);

/* Frees device memory after work that ended in `status`, and returns the first failure. */
DeviceStatus cuda_free_after(DeviceStatus status, void *d_memory);

#ifdef __cplusplus
}
#endif

#endif
