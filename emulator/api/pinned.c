/* Host memory that kernels can use. They reach it at the host's own address. */
#include "allocations.h"
#include "pointers.h"

cudaError_t cudaMallocHost(void **pointer, size_t size)
{
    ENTER(call);
    return allocate(&call, pointer, SPACE_PINNED, size, 0);
}

cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned flags)
{
    ENTER(call);
    need_flags(&call, flags,
               cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined);
    return allocate(&call, pointer, SPACE_PINNED, size, flags);
}

cudaError_t cudaFreeHost(void *pointer)
{
    ENTER(call);
    if (need_device(&call) || !pointer)
        return call.error;
    Region *region = need_pointer(&call, "pointer", pointer);
    if (!region || region->space != SPACE_PINNED)
        return fail_wrong_memory(&call, region, "memory from cudaMallocHost or cudaHostAlloc");
    if (need_start(&call, region, pointer))
        return call.error;
    return release_when_idle(&call, region);
}

cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned flags)
{
    ENTER(call);
    need_device(&call);
    if (flags & cudaHostRegisterIoMemory)
        report_unsupported(call.caller, "cudaHostRegisterIoMemory");
    /* Nothing would stop a kernel from writing to it. */
    if (flags & cudaHostRegisterReadOnly)
        report_unsupported(call.caller, "cudaHostRegisterReadOnly");
    need_flags(&call, flags, cudaHostRegisterPortable | cudaHostRegisterMapped);
    if (size == 0 || size > memory_total())
        call_fail(&call, cudaErrorInvalidValue, "it cannot pin %zu bytes", size);
    Region *region = need_pointer(&call, "pointer", pointer);
    if (region && region->space != SPACE_REGISTERED)
        fail_wrong_memory(&call, region, "ordinary host memory");
    if (call.error)
        return call.error;
    region = region_register(pointer, size, call.caller);
    if (!region)
        return call_fail(&call, cudaErrorHostMemoryAlreadyRegistered,
                         "some of the range is registered already");
    region->flags = flags;
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *pointer)
{
    ENTER(call);
    need_device(&call);
    Region *region = need_pointer(&call, "pointer", pointer);
    if (!region)
        return call_fail(&call, cudaErrorHostMemoryNotRegistered, "the memory is not registered");
    if (region->space != SPACE_REGISTERED)
        fail_wrong_memory(&call, region, "memory that cudaHostRegister has pinned");
    if (need_start(&call, region, pointer))
        return call.error;
    return release_when_idle(&call, region);
}

/* NULL if the call has failed. */
static const Region *need_pinned(Call *call, const void *pointer)
{
    need_device(call);
    const Region *region = need_pointer(call, "pointer", pointer);
    if (!is_pinned_memory(region))
        fail_wrong_memory(call, region, "memory from cudaHostAlloc or cudaHostRegister");
    if (call->error)
        return NULL;
    return region;
}

cudaError_t cudaHostGetDevicePointer(void **on_device, void *on_host, unsigned flags)
{
    ENTER(call);
    need_pinned(&call, on_host);
    need_flags(&call, flags, 0);
    return GIVE(&call, on_device, on_host);
}

cudaError_t cudaHostGetFlags(unsigned *flags, void *pointer)
{
    ENTER(call);
    const Region *region = need_pinned(&call, pointer);
    if (!region)
        return call.error;
    return GIVE(&call, flags, region->flags | cudaHostAllocMapped);
}
