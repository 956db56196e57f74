/* The CUDA runtime is a C library, so this file needs no nvcc: only kernels do. */
#include "myproj/device.h"

#ifdef HAVE_CUDA
#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stdio.h>

#include "cuda_check.h"

static _Thread_local char message[512];

const char *device_error(void)
{
    return message;
}

/* If the error means that there is no GPU to use, says why; otherwise returns NULL. */
static const char *why_absent(cudaError_t error)
{
    int driver = 0;
    if (error == cudaErrorNoDevice)
        return "no CUDA device";
    if (error == cudaErrorStubLibrary)
        return "no NVIDIA driver: the toolkit's stub libcuda was loaded";
    /* This error covers both a missing driver and an old one. Only the first has version 0. */
    if (error == cudaErrorInsufficientDriver && cudaDriverGetVersion(&driver) == cudaSuccess)
        return driver == 0 ? "no NVIDIA driver" : NULL;
    return NULL;
}

bool cuda_failed(cudaError_t error, const char *call, const char *file, int line)
{
    if (error == cudaSuccess)
        return false;
    const char *why = why_absent(error);
    snprintf(message, sizeof message, "%s:%d: %s failed: %s (CUDA error %d)",
        file, line, call, why ? why : cudaGetErrorString(error), (int)error);
    (void)cudaGetLastError(); /* clear it, or the next launch would be blamed for it */
    return true;
}

DeviceStatus cuda_free_after(DeviceStatus status, void *d_memory)
{
    if (status == DEVICE_OK)
        CUDA_TRY(cudaFree(d_memory));
    else
        (void)cudaFree(d_memory);
    return status;
}

DeviceStatus device_select(int index, char *name, size_t name_size)
{
    int count = 0;
    const char *why = why_absent(cudaGetDeviceCount(&count));
    if (why) {
        snprintf(message, sizeof message, "%s", why);
        return DEVICE_ABSENT;
    }
    struct cudaDeviceProp properties;
    CUDA_TRY(cudaSetDevice(index));
    CUDA_TRY(cudaGetDeviceProperties(&properties, index));
    snprintf(name, name_size, "%s", properties.name);
    return DEVICE_OK;
}

void *pinned_alloc(size_t bytes)
{
    void *memory = NULL;
    return CUDA_FAILED(cudaMallocHost(&memory, bytes ? bytes : 1)) ? NULL : memory;
}

DeviceStatus pinned_free(void *memory)
{
    if (memory)
        CUDA_TRY(cudaFreeHost(memory));
    return DEVICE_OK;
}

#ifdef USE_SANITIZERS
/* CUDA maps memory where AddressSanitizer normally forbids it, and would fail to start. */
const char *__asan_default_options(void)
{
    return "protect_shadow_gap=0";
}
#endif

#else /* The same functions exist without CUDA, so their callers need no #ifdef. */

const char *device_error(void)
{
    return "built without CUDA";
}

DeviceStatus device_select(int index, char *name, size_t name_size)
{
    (void)index, (void)name, (void)name_size;
    return DEVICE_ABSENT;
}

void *pinned_alloc(size_t bytes)
{
    (void)bytes;
    return NULL;
}

DeviceStatus pinned_free(void *memory)
{
    return memory ? DEVICE_ABSENT : DEVICE_OK;
}

#endif
