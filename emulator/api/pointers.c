#include "pointers.h"

bool is_device_memory(const Region *region)
{
    if (!region)
        return false;
    return region->space != SPACE_MANAGED && !is_pinned_memory(region);
}

bool is_pinned_memory(const Region *region)
{
    if (!region)
        return false;
    return region->space == SPACE_PINNED || region->space == SPACE_REGISTERED;
}

const char *memory_words(const Region *region)
{
    static const char *const words[] = {
        [SPACE_GLOBAL] = "device memory, from cudaMalloc",
        [SPACE_CONSTANT] = "a __constant__ variable",
        [SPACE_HEAP] = "memory from malloc in a kernel",
        [SPACE_SHARED] = "a block's shared memory",
        [SPACE_MANAGED] = "managed memory, from cudaMallocManaged",
        [SPACE_PINNED] = "pinned memory, from cudaMallocHost",
        [SPACE_REGISTERED] = "host memory that cudaHostRegister has pinned",
    };
    if (!region)
        return "ordinary host memory";
    if (region->name && region->space == SPACE_GLOBAL)
        return "a __device__ variable";
    if (region->name && region->space == SPACE_MANAGED)
        return "a __managed__ variable";
    return words[region->space];
}

Region *need_pointer(Call *call, const char *role, const void *pointer)
{
    if (!pointer) {
        call_fail(call, cudaErrorInvalidValue, "the %s is NULL", role);
        return NULL;
    }
    Region *region = region_at(pointer);
    if (region)
        return region;
    /* What lies beside a variable or a registered range is the program's own. */
    const Region *near = region_near(pointer);
    if (!near || near->name || near->space == SPACE_REGISTERED)
        return NULL;
    if (near->freed_at)
        call_fail(call, cudaErrorInvalidValue, "the %s is memory that has already been freed",
                  role);
    else
        call_fail(call, cudaErrorInvalidValue,
                  "the %s is at byte %td of an allocation of %zu bytes", role,
                  (const char *)pointer - near->start, near->size);
    return NULL;
}

static void fail_overrun(Call *call, const Use *use, const Region *region, size_t offset,
                         size_t size)
{
    const char *what = "an allocation";
    if (region->name)
        what = "a variable";
    if (offset == 0)
        call_fail(call, cudaErrorInvalidValue, "it %s %zu bytes %s %s of %zu", use->verb, size,
                  use->preposition, what, region->size);
    else
        call_fail(call, cudaErrorInvalidValue, "it %s %zu bytes %s %s of %zu, starting at byte %zu",
                  use->verb, size, use->preposition, what, region->size, offset);
}

Region *need_range(Call *call, const Use *use, const void *start, size_t size)
{
    Region *region = need_pointer(call, use->role, start);
    if (!region)
        return NULL;
    size_t offset = (size_t)((const char *)start - region->start);
    if (size > region->size - offset)
        fail_overrun(call, use, region, offset, size);
    return region;
}

cudaError_t need_start(Call *call, const Region *region, const void *pointer)
{
    if (pointer == region->start)
        return call->error;
    return call_fail(call, cudaErrorInvalidValue,
                     "the pointer is %td bytes past the start of its allocation",
                     (const char *)pointer - region->start);
}

cudaError_t fail_wrong_memory(Call *call, const Region *region, const char *wanted)
{
    return call_fail(call, cudaErrorInvalidValue, "it takes %s, but was given %s", wanted,
                     memory_words(region));
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer)
{
    ENTER(call);
    const Region *region = region_at(pointer);
    struct cudaPointerAttributes result = {cudaMemoryTypeManaged, 0, (void *)pointer,
                                           (void *)pointer};
    if (!region) {
        result.type = cudaMemoryTypeUnregistered;
        result.device = cudaInvalidDeviceId;
        result.devicePointer = NULL;
    } else if (is_device_memory(region)) {
        result.type = cudaMemoryTypeDevice;
        result.hostPointer = NULL;
    } else if (is_pinned_memory(region)) {
        result.type = cudaMemoryTypeHost;
    }
    return GIVE(&call, attributes, result);
}
