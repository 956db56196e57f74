#include "settings.h"

typedef struct {
    size_t usual, most;
    size_t chosen;
    bool is_chosen;
} Limit;

static Limit limits[] = {
    [cudaLimitStackSize] = {.usual = 1024, .most = 512 << 10},
    [cudaLimitPrintfFifoSize] = {.usual = 1 << 20, .most = SIZE_MAX},
    [cudaLimitMallocHeapSize] = {.usual = 8 << 20, .most = SIZE_MAX},
    [cudaLimitDevRuntimeSyncDepth] = {.usual = 2, .most = 24},
    [cudaLimitDevRuntimePendingLaunchCount] = {.usual = 2048, .most = SIZE_MAX},
    [cudaLimitMaxL2FetchGranularity] = {.usual = 64, .most = 128},
    [cudaLimitPersistingL2CacheSize] = {.usual = 0, .most = SIZE_MAX},
};
enum { LIMIT_COUNT = sizeof limits / sizeof *limits };

static unsigned device_flags;
static enum cudaFuncCache cache_config;

void settings_reset(void)
{
    device_flags = 0;
    cache_config = cudaFuncCachePreferNone;
    for (size_t i = 0; i < LIMIT_COUNT; i++)
        limits[i].is_chosen = false;
    heap_limit = limits[cudaLimitMallocHeapSize].usual;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags)
{
    ENTER(call);
    return GIVE(&call, flags, device_flags | cudaDeviceMapHost);
}

cudaError_t cudaSetDeviceFlags(unsigned flags)
{
    ENTER(call);
    need_flags(&call, flags,
               cudaDeviceScheduleMask | cudaDeviceMapHost | cudaDeviceLmemResizeToMax);
    if (__builtin_popcount(flags & cudaDeviceScheduleMask) > 1)
        call_fail(&call, cudaErrorInvalidValue, "it takes only one cudaDeviceSchedule flag");
    if (call.error)
        return call.error;
    device_flags = flags;
    return cudaSuccess;
}

static cudaError_t need_limit(Call *call, enum cudaLimit limit)
{
    need_device(call);
    if ((unsigned)limit >= LIMIT_COUNT)
        call_fail(call, cudaErrorInvalidValue, "there is no limit %d", (int)limit);
    return call->error;
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    ENTER(call);
    if (need_limit(&call, limit))
        return call.error;
    if (limits[limit].is_chosen)
        return GIVE(&call, value, limits[limit].chosen);
    return GIVE(&call, value, limits[limit].usual);
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    ENTER(call);
    if (need_limit(&call, limit))
        return call.error;
    if (value > limits[limit].most)
        return call_fail(&call, cudaErrorInvalidValue, "it asks for %zu, where %zu is the most",
                         value, limits[limit].most);
    limits[limit].chosen = value;
    limits[limit].is_chosen = true;
    if (limit == cudaLimitMallocHeapSize)
        heap_limit = value;
    /* A GPU cannot resize the stacks while they are in use. */
    if (limit == cudaLimitStackSize)
        host_wait_all();
    return need_device(&call);
}

cudaError_t need_cache_config(Call *call, enum cudaFuncCache config)
{
    if ((unsigned)config > cudaFuncCachePreferEqual)
        call_fail(call, cudaErrorInvalidValue, "%d is not a cudaFuncCache", (int)config);
    return call->error;
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *config)
{
    ENTER(call);
    need_device(&call);
    return GIVE(&call, config, cache_config);
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache config)
{
    ENTER(call);
    need_device(&call);
    if (need_cache_config(&call, config))
        return call.error;
    cache_config = config;
    return cudaSuccess;
}

cudaError_t need_bank_config(Call *call, enum cudaSharedMemConfig config)
{
    if ((unsigned)config > cudaSharedMemBankSizeEightByte)
        call_fail(call, cudaErrorInvalidValue, "%d is not a cudaSharedMemConfig", (int)config);
    return call->error;
}

/* No GPU since Kepler can change the width of its banks. */
cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *config)
{
    ENTER(call);
    need_device(&call);
    return GIVE(&call, config, cudaSharedMemBankSizeFourByte);
}

cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config)
{
    ENTER(call);
    need_device(&call);
    return need_bank_config(&call, config);
}

cudaError_t cudaCtxResetPersistingL2Cache(void)
{
    ENTER(call);
    return need_device(&call);
}
