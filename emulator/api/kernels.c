#include "kernels.h"

#include <stdlib.h>

#include "settings.h"

typedef struct Choices {
    const void *kernel;
    int most_shared, carveout;
    struct Choices *next;
} Choices;

static const Choices usual = {.most_shared = USUAL_SHARED,
                              .carveout = cudaSharedmemCarveoutDefault};
static Choices *all_choices;

static Choices *find(const void *kernel)
{
    for (Choices *choices = all_choices; choices; choices = choices->next) {
        if (choices->kernel == kernel)
            return choices;
    }
    return NULL;
}

static const Choices *choices_of(const void *kernel)
{
    const Choices *choices = find(kernel);
    if (choices)
        return choices;
    return &usual;
}

/* NULL if there is no room. */
static Choices *find_or_add(const void *kernel)
{
    Choices *choices = find(kernel);
    if (choices)
        return choices;
    choices = malloc(sizeof *choices);
    if (!choices)
        return NULL;
    *choices = usual;
    choices->kernel = kernel;
    choices->next = all_choices;
    all_choices = choices;
    return choices;
}

size_t kernel_most_shared(const void *kernel)
{
    return (size_t)choices_of(kernel)->most_shared;
}

cudaError_t need_kernel(Call *call, const void *kernel)
{
    need_device(call);
    if (!kernel)
        call_fail(call, cudaErrorInvalidDeviceFunction, "the kernel is NULL");
    return call->error;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel)
{
    ENTER(call);
    need_place(&call, attributes);
    if (need_kernel(&call, kernel))
        return call.error;
    report_note(call.caller, "cudaFuncGetAttributes makes up the registers and the sizes of static "
                             "memory, which only nvcc knows");
    struct cudaFuncAttributes result = {
        .maxThreadsPerBlock = MOST_THREADS,
        .numRegs = 32,
        .ptxVersion = 80,
        .binaryVersion = 80,
        .maxDynamicSharedSizeBytes = choices_of(kernel)->most_shared,
        .preferredShmemCarveout = choices_of(kernel)->carveout,
    };
    return GIVE(&call, attributes, result);
}

static cudaError_t need_between(Call *call, int value, int least, int most)
{
    if (value < least || value > most)
        call_fail(call, cudaErrorInvalidValue, "%d is not between %d and %d", value, least, most);
    return call->error;
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value)
{
    ENTER(call);
    if (need_kernel(&call, kernel))
        return call.error;
    Choices *choices = find_or_add(kernel);
    if (!choices)
        return call_fail(&call, cudaErrorMemoryAllocation, "there is no room to keep the value");
    switch (attribute) {
    case cudaFuncAttributeMaxDynamicSharedMemorySize:
        if (need_between(&call, value, 0, MOST_SHARED))
            return call.error;
        choices->most_shared = value;
        return cudaSuccess;
    case cudaFuncAttributePreferredSharedMemoryCarveout:
        if (need_between(&call, value, cudaSharedmemCarveoutDefault,
                         cudaSharedmemCarveoutMaxShared))
            return call.error;
        choices->carveout = value;
        return cudaSuccess;
    }
    return call_fail(&call, cudaErrorInvalidValue, "a kernel has no attribute %d", (int)attribute);
}

cudaError_t cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache config)
{
    ENTER(call);
    need_kernel(&call, kernel);
    return need_cache_config(&call, config);
}

cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, enum cudaSharedMemConfig config)
{
    ENTER(call);
    need_kernel(&call, kernel);
    return need_bank_config(&call, config);
}
