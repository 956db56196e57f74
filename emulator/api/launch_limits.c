/* Which launches CUDA refuses. For a bad shape CUDA 13 gives cudaErrorInvalidValue, where earlier
 * versions gave cudaErrorInvalidConfiguration. */
#include <stdarg.h>
#include <stdio.h>

#include "errors.h"
#include "kernels.h"
#include "occupancy.h"
#include "properties.h"
#include "streams.h"

/* The first refusal wins. */
static void PRINTF(3, 4) refuse(LaunchVerdict *verdict, cudaError_t error, const char *why, ...)
{
    if (verdict->error)
        return;
    verdict->error = (int)error;
    va_list arguments;
    va_start(arguments, why);
    vsnprintf(verdict->why, sizeof verdict->why, why, arguments);
    va_end(arguments);
}

static void judge_sides(LaunchVerdict *verdict, const char *name, const unsigned *sides,
                        const int *most)
{
    for (int i = 0; i < 3; i++) {
        char axis = "xyz"[i];
        if (sides[i] == 0)
            refuse(verdict, cudaErrorInvalidValue, "a %s whose size in %c is 0", name, axis);
        if (sides[i] > (unsigned)most[i])
            refuse(verdict, cudaErrorInvalidValue,
                   "a %s whose size in %c is %u, where %d is the most", name, axis, sides[i],
                   most[i]);
    }
}

static void judge_threads(LaunchVerdict *verdict, const LaunchRequest *request)
{
    /* Three sides can overflow any integer. */
    double threads = (double)request->block[0] * request->block[1] * request->block[2];
    if (threads > MOST_THREADS)
        refuse(verdict, cudaErrorInvalidValue, "%.0f threads in a block, where %d is the most",
               threads, MOST_THREADS);
    if (verdict->error || request->most_threads == 0 || threads <= request->most_threads)
        return;
    occupancy_disown((unsigned)threads);
    refuse(verdict, cudaErrorInvalidValue,
           "%.0f threads in a block, where the kernel's __launch_bounds__ allow %u", threads,
           request->most_threads);
}

static void judge_shared(LaunchVerdict *verdict, const LaunchRequest *request)
{
    size_t most = kernel_most_shared(request->function);
    verdict->has_more_shared = most != USUAL_SHARED;
    if (request->shared_bytes <= most)
        return;
    const char *hint = "";
    if (request->shared_bytes <= MOST_SHARED)
        hint = " until cudaFuncSetAttribute raises it";
    refuse(verdict, cudaErrorInvalidValue,
           "%zu bytes of dynamic shared memory, where %zu is the most%s", request->shared_bytes,
           most, hint);
}

LaunchVerdict launch_judge(const LaunchRequest *request)
{
    LaunchVerdict verdict = {.error = (int)sticky_error};
    if (in_host_function)
        refuse(&verdict, cudaErrorNotPermitted, "a launch from a stream's host function");
    judge_threads(&verdict, request);
    judge_sides(&verdict, "block", request->block, device_properties.maxThreadsDim);
    judge_sides(&verdict, "grid", request->grid, device_properties.maxGridSize);
    judge_shared(&verdict, request);
    verdict.stream = stream_of_handle(request->stream);
    if (!verdict.stream)
        refuse(&verdict, cudaErrorInvalidResourceHandle,
               "a stream that was never created, or has been destroyed");
    if (verdict.error)
        last_error = (cudaError_t)verdict.error;
    return verdict;
}
