/* How many blocks fit on a multiprocessor, by their threads and dynamic shared memory. A kernel's
 * registers and static shared memory are not known, and never count. */
#include "occupancy.h"

#include "kernels.h"
#include "properties.h"

enum { WARP = 32, SHARED_STEP = 128 };

/* The latest caller that was advised to use each size of block. */
static uintptr_t advised_at[MOST_THREADS + 1];

void occupancy_disown(unsigned threads)
{
    if (threads <= MOST_THREADS && advised_at[threads])
        report_unsupported(
            advised_at[threads],
            "cudaOccupancyMaxPotentialBlockSize for a kernel with __launch_bounds__");
}

static size_t round_up(size_t number, size_t step)
{
    return (number + step - 1) / step * step;
}

static int blocks_that_fit(const void *kernel, int threads, size_t shared_bytes)
{
    const struct cudaDeviceProp *device = &device_properties;
    if (threads > MOST_THREADS || shared_bytes > kernel_most_shared(kernel))
        return 0;
    int blocks = device->maxBlocksPerMultiProcessor;
    int by_threads = device->maxThreadsPerMultiProcessor / (int)round_up((size_t)threads, WARP);
    if (by_threads < blocks)
        blocks = by_threads;
    size_t shared_taken = round_up(shared_bytes + device->reservedSharedMemPerBlock, SHARED_STEP);
    int by_shared = (int)(device->sharedMemPerMultiprocessor / shared_taken);
    if (by_shared < blocks)
        blocks = by_shared;
    return blocks;
}

static cudaError_t give_blocks(Call *call, int *blocks, const void *kernel, int threads,
                               size_t shared_bytes)
{
    if (need_kernel(call, kernel))
        return call->error;
    if (threads < 1)
        return call_fail(call, cudaErrorInvalidValue, "a block cannot have %d threads", threads);
    return GIVE(call, blocks, blocks_that_fit(kernel, threads, shared_bytes));
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int threads, size_t shared_bytes)
{
    ENTER(call);
    return give_blocks(&call, blocks, kernel, threads, shared_bytes);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                   int threads, size_t shared_bytes,
                                                                   unsigned flags)
{
    ENTER(call);
    need_flags(&call, flags, cudaOccupancyDisableCachingOverride);
    return give_blocks(&call, blocks, kernel, threads, shared_bytes);
}

/* The largest size of block among those that keep the most threads busy. */
cudaError_t gvgen_best_block_size(int *blocks, int *threads, const void *kernel,
                                  size_t (*shared_for)(void *, int), void *data, int most_threads)
{
    ENTER(call);
    call.name = "cudaOccupancyMaxPotentialBlockSize";
    need_place(&call, blocks);
    need_place(&call, threads);
    if (need_kernel(&call, kernel))
        return call.error;
    if (most_threads <= 0 || most_threads > MOST_THREADS)
        most_threads = MOST_THREADS;
    int best_size = 0;
    int best_count = 0;
    for (int size = most_threads; size > 0; size = (size - 1) / WARP * WARP) {
        int count = blocks_that_fit(kernel, size, shared_for(data, size));
        if (count * size > best_count * best_size) {
            best_size = size;
            best_count = count;
        }
    }
    advised_at[best_size] = call.caller;
    GIVE(&call, blocks, best_count * device_properties.multiProcessorCount);
    return GIVE(&call, threads, best_size);
}
