#include "call.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "errors.h"

_Thread_local bool in_host_function;

Call call_enter(const char *name, uintptr_t caller)
{
    /* The thread that launched the kernel holds the lock, so this has to come first. */
    if (core_in_kernel()) {
        char feature[120];
        snprintf(feature, sizeof feature, "calling %s in a kernel", name);
        report_unsupported(caller, feature);
    }
    core_lock();
    return (Call){name, caller, cudaSuccess};
}

void call_leave(Call *call)
{
    (void)call;
    core_unlock();
}

cudaError_t call_fail_quietly(Call *call, cudaError_t error)
{
    if (call->error)
        return call->error;
    call->error = error;
    last_error = error;
    return error;
}

cudaError_t call_fail(Call *call, cudaError_t error, const char *cause, ...)
{
    if (call->error)
        return call->error;
    char text[320];
    va_list arguments;
    va_start(arguments, cause);
    vsnprintf(text, sizeof text, cause, arguments);
    va_end(arguments);
    report_note(call->caller, "%s failed with %s: %s", call->name, cudaGetErrorName(error), text);
    return call_fail_quietly(call, error);
}

cudaError_t call_give(Call *call, void *place, const void *result, size_t size)
{
    if (need_place(call, place))
        return call->error;
    host_stores(place, size, call->caller);
    memcpy(place, result, size);
    return cudaSuccess;
}

cudaError_t need_place(Call *call, const void *place)
{
    if (place)
        return call->error;
    return call_fail(call, cudaErrorInvalidValue,
                     "the place for its result is NULL; pass a variable's address, with &");
}

cudaError_t need_flags(Call *call, unsigned flags, unsigned known)
{
    if (flags & ~known)
        return call_fail(call, cudaErrorInvalidValue, "it has no flag %#x", flags & ~known);
    return call->error;
}

cudaError_t need_device_number(Call *call, int device)
{
    if (device == 0)
        return call->error;
    return call_fail(call, cudaErrorInvalidDevice, "there is no device %d, only device 0", device);
}

cudaError_t need_device(Call *call)
{
    static cudaError_t explained;
    if (call->error)
        return call->error;
    if (in_host_function)
        return call_fail(call, cudaErrorNotPermitted, "a stream's host function may not use CUDA");
    if (!sticky_error)
        return cudaSuccess;
    if (sticky_error == explained)
        return call_fail_quietly(call, sticky_error);
    explained = sticky_error;
    if (sticky_error == cudaErrorDevicesUnavailable)
        return call_fail(call, sticky_error,
                         "after a kernel's fault not even cudaDeviceReset brings the device back");
    return call_fail(call, sticky_error,
                     "an earlier kernel faulted, so this call and all later ones fail");
}
