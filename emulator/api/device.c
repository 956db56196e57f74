/* Choosing the one device, waiting for it and resetting it. */
#include "call.h"
#include "cuda_profiler_api.h"
#include "errors.h"
#include "events.h"
#include "settings.h"
#include "streams.h"

cudaError_t cudaDriverGetVersion(int *version)
{
    ENTER(call);
    return GIVE(&call, version, CUDART_VERSION);
}

cudaError_t cudaRuntimeGetVersion(int *version)
{
    ENTER(call);
    return GIVE(&call, version, CUDART_VERSION);
}

cudaError_t cudaGetDeviceCount(int *count)
{
    ENTER(call);
    return GIVE(&call, count, 1);
}

cudaError_t cudaGetDevice(int *device)
{
    ENTER(call);
    return GIVE(&call, device, 0);
}

cudaError_t cudaSetDevice(int device)
{
    ENTER(call);
    need_device_number(&call, device);
    /* Only after a reset does it have to start the device, and so find that it cannot. */
    if (sticky_error == cudaErrorDevicesUnavailable)
        need_device(&call);
    return call.error;
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted)
{
    ENTER(call);
    if (!wanted)
        call_fail(&call, cudaErrorInvalidValue, "the properties to look for are NULL");
    return GIVE(&call, device, 0);
}

static cudaError_t synchronize(Call *call)
{
    if (need_device(call))
        return call->error;
    host_wait_all();
    return need_device(call);
}

cudaError_t cudaDeviceSynchronize(void)
{
    ENTER(call);
    return synchronize(&call);
}

cudaError_t cudaThreadSynchronize(void)
{
    ENTER(call);
    return synchronize(&call);
}

static cudaError_t reset(Call *call)
{
    if (in_host_function)
        return need_device(call);
    host_wait_all();
    launch_reset();
    events_reset();
    streams_reset();
    settings_reset();
    region_release_all(call->caller);
    /* As on a GPU, only a new process gets over a fault. */
    if (sticky_error)
        sticky_error = cudaErrorDevicesUnavailable;
    return cudaSuccess;
}

cudaError_t cudaDeviceReset(void)
{
    ENTER(call);
    return reset(&call);
}

cudaError_t cudaThreadExit(void)
{
    ENTER(call);
    return reset(&call);
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer)
{
    ENTER(call);
    need_device_number(&call, device);
    need_device_number(&call, peer);
    return GIVE(&call, can, 0);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags)
{
    ENTER(call);
    need_device(&call);
    need_device_number(&call, peer);
    need_flags(&call, flags, 0);
    return call_fail(&call, cudaErrorPeerAccessUnsupported, "a device cannot be its own peer");
}

cudaError_t cudaDeviceDisablePeerAccess(int peer)
{
    ENTER(call);
    need_device(&call);
    need_device_number(&call, peer);
    return call_fail(&call, cudaErrorPeerAccessNotEnabled, "the device has no peer");
}

cudaError_t cudaProfilerStart(void)
{
    ENTER(call);
    return need_device(&call);
}

cudaError_t cudaProfilerStop(void)
{
    ENTER(call);
    return need_device(&call);
}
