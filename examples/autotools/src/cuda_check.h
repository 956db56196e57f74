/* Error checking for code that calls the CUDA runtime. */
#ifndef MYPROJ_CUDA_CHECK_H
#define MYPROJ_CUDA_CHECK_H

#include <cuda_runtime_api.h>
#include <stdbool.h>

#include "myproj/device.h"

/* True if `call` failed; device_error() then gives the file, line, call and reason. */
#define CUDA_FAILED(call) cuda_failed((call), #call, __FILE__, __LINE__)

/* Returns from the function if `call` fails. It declares no variable, so it hides none of yours. */
#define CUDA_TRY(call) \
    do { \
        if (CUDA_FAILED(call)) \
            return DEVICE_FAILED; \
    } while (0)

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
