/* Device memory, and what every kind of allocation shares. */
#include "allocations.h"

#include "pointers.h"
#include "streams.h"

enum { PITCH_STEP = 512 };

cudaError_t allocate(Call *call, void **pointer, Space space, size_t size, unsigned flags)
{
    if (GIVE(call, pointer, NULL))
        return call->error;
    if (size == 0)
        return cudaSuccess;
    if (need_device(call))
        return call->error;
    Region *region = region_allocate(space, size, call->caller);
    if (!region)
        return call_fail_quietly(call, cudaErrorMemoryAllocation);
    region->flags = flags;
    return GIVE(call, pointer, region->start);
}

cudaError_t release_when_idle(Call *call, Region *region)
{
    host_wait_all();
    if (need_device(call))
        return call->error;
    region_release(region, call->caller);
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **pointer, size_t size)
{
    ENTER(call);
    return allocate(&call, pointer, SPACE_GLOBAL, size, 0);
}

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream)
{
    ENTER(call);
    need_stream(&call, stream);
    return allocate(&call, pointer, SPACE_GLOBAL, size, FROM_MALLOC_ASYNC);
}

/* Returns the pitch. */
static size_t allocate_rows(Call *call, void **pointer, struct cudaExtent extent)
{
    size_t size;
    bool overflows = __builtin_add_overflow(extent.width, PITCH_STEP - 1, &size);
    size_t pitch = size / PITCH_STEP * PITCH_STEP;
    overflows |= __builtin_mul_overflow(pitch, extent.height, &size);
    overflows |= __builtin_mul_overflow(size, extent.depth, &size);
    if (overflows)
        call_fail(call, cudaErrorInvalidValue, "the size overflows; is a dimension negative?");
    allocate(call, pointer, SPACE_GLOBAL, size, 0);
    if (size == 0)
        return 0;
    return pitch;
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height)
{
    ENTER(call);
    need_place(&call, pitch);
    size_t chosen = allocate_rows(&call, pointer, make_cudaExtent(width, height, 1));
    return GIVE(&call, pitch, chosen);
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent)
{
    ENTER(call);
    need_place(&call, pointer);
    struct cudaPitchedPtr made = {.xsize = extent.width, .ysize = extent.height};
    made.pitch = allocate_rows(&call, &made.ptr, extent);
    return GIVE(&call, pointer, made);
}

/* NULL if the call has failed. */
static Region *need_freeable(Call *call, void *pointer)
{
    Region *region = need_pointer(call, "pointer", pointer);
    bool is_allocation = region && !region->name;
    if (is_allocation && (region->space == SPACE_GLOBAL || region->space == SPACE_MANAGED))
        need_start(call, region, pointer);
    else
        fail_wrong_memory(call, region, "memory from cudaMalloc or cudaMallocManaged");
    if (call->error)
        return NULL;
    return region;
}

cudaError_t cudaFree(void *pointer)
{
    ENTER(call);
    if (need_device(&call) || !pointer)
        return call.error;
    Region *region = need_freeable(&call, pointer);
    if (!region)
        return call.error;
    /* The one kind of memory for which a GPU does not wait. */
    if (region->flags & FROM_MALLOC_ASYNC) {
        region_release(region, call.caller);
        return cudaSuccess;
    }
    return release_when_idle(&call, region);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream)
{
    ENTER(call);
    if (!need_stream(&call, stream) || !pointer)
        return call.error;
    Region *region = need_freeable(&call, pointer);
    if (!region)
        return call.error;
    if (region->space == SPACE_MANAGED)
        return call_fail(&call, cudaErrorNotSupported, "managed memory is freed by cudaFree");
    region_release(region, call.caller);
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total)
{
    ENTER(call);
    need_device(&call);
    size_t unused = 0;
    if (memory_used() < memory_total())
        unused = memory_total() - memory_used();
    if (available)
        GIVE(&call, available, unused);
    if (total)
        GIVE(&call, total, memory_total());
    return call.error;
}
