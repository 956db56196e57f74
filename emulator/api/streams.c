#include "streams.h"

#include "errors.h"
#include "handles.h"

enum { LEAST_PRIORITY = 0, GREATEST_PRIORITY = -5 };

typedef struct {
    Stream *stream;
    unsigned flags;
    /* Hints, which are only kept for the program to read back. */
    int priority;
    struct cudaAccessPolicyWindow window;
    enum cudaSynchronizationPolicy policy;
} Queue;

/* cuda_runtime_api.h defines it in a program built for a default stream in each thread. */
extern char gvgen_stream_per_thread __attribute__((weak));

static Handles queues = {.noun = "stream", .first = 0x57000001};

static int nearest_priority(int priority)
{
    if (priority > LEAST_PRIORITY)
        return LEAST_PRIORITY;
    if (priority < GREATEST_PRIORITY)
        return GREATEST_PRIORITY;
    return priority;
}

static cudaError_t create(Call *call, cudaStream_t *place, unsigned flags, int priority)
{
    need_place(call, place);
    need_flags(call, flags, cudaStreamNonBlocking);
    cudaStream_t handle = handle_create(call, &queues, sizeof(Queue));
    if (!handle)
        return call->error;
    Queue *queue = handle_find(&queues, handle);
    queue->stream = stream_create(flags != cudaStreamNonBlocking);
    queue->flags = flags;
    queue->priority = nearest_priority(priority);
    queue->policy = cudaSyncPolicyAuto;
    return GIVE(call, place, handle);
}

static bool is_built_in(cudaStream_t handle)
{
    return !handle || handle == cudaStreamLegacy || handle == cudaStreamPerThread;
}

/* These outlive cudaDeviceReset, which leaves them idle. */
static Queue *built_in_queue(cudaStream_t handle)
{
    static Queue legacy = {.policy = cudaSyncPolicyAuto};
    static _Thread_local Queue per_thread = {.policy = cudaSyncPolicyAuto};
    if (!handle && &gvgen_stream_per_thread)
        handle = cudaStreamPerThread;
    if (handle != cudaStreamPerThread) {
        legacy.stream = stream_default();
        return &legacy;
    }
    if (!per_thread.stream)
        per_thread.stream = stream_create(true);
    return &per_thread;
}

static Queue *need_queue(Call *call, cudaStream_t handle)
{
    if (need_device(call))
        return NULL;
    if (is_built_in(handle))
        return built_in_queue(handle);
    return need_handle(call, &queues, handle);
}

Stream *need_stream(Call *call, cudaStream_t handle)
{
    const Queue *queue = need_queue(call, handle);
    if (!queue)
        return NULL;
    return queue->stream;
}

Stream *stream_of_handle(cudaStream_t handle)
{
    if (is_built_in(handle))
        return built_in_queue(handle)->stream;
    const Queue *queue = handle_find(&queues, handle);
    if (!queue)
        return NULL;
    return queue->stream;
}

cudaError_t wait_for_stream(Call *call, Stream *stream)
{
    if (call->error)
        return call->error;
    host_wait_stream(stream);
    return need_device(call);
}

static void finish(void *queue)
{
    stream_destroy(((Queue *)queue)->stream);
}

void streams_reset(void)
{
    handle_destroy_all(&queues, finish);
}

cudaError_t cudaStreamCreate(cudaStream_t *stream)
{
    ENTER(call);
    return create(&call, stream, cudaStreamDefault, LEAST_PRIORITY);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    ENTER(call);
    return create(&call, stream, flags, LEAST_PRIORITY);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority)
{
    ENTER(call);
    return create(&call, stream, flags, priority);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    ENTER(call);
    Queue *queue = need_queue(&call, stream);
    if (!queue)
        return call.error;
    if (is_built_in(stream))
        return call_fail(&call, cudaErrorInvalidResourceHandle,
                         "a default stream cannot be destroyed");
    finish(queue);
    handle_destroy(&queues, stream);
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    ENTER(call);
    return wait_for_stream(&call, need_stream(&call, stream));
}

/* The work is always done, and a program that has been told so need not wait again. */
cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    ENTER(call);
    return wait_for_stream(&call, need_stream(&call, stream));
}

/* ---- Host functions ---- */

/* It has one of the two functions. */
typedef struct {
    cudaHostFn_t function;
    cudaStreamCallback_t callback;
    cudaStream_t stream;
    void *data;
} HostWork;

static void run_host_work(void *argument)
{
    const HostWork *work = argument;
    in_host_function = true;
    if (work->callback)
        work->callback(work->stream, cudaSuccess, work->data);
    else
        work->function(work->data);
    in_host_function = false;
}

static cudaError_t add_host_work(Call *call, HostWork work)
{
    Stream *stream = need_stream(call, work.stream);
    if (!work.function && !work.callback)
        call_fail(call, cudaErrorInvalidValue, "the function is NULL");
    if (call->error)
        return call->error;
    /* On a GPU the function has a thread, and so a last error, of its own. */
    cudaError_t last = last_error;
    stream_call(stream, run_host_work, &work);
    last_error = last;
    return cudaSuccess;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
{
    ENTER(call);
    return add_host_work(&call, (HostWork){.function = function, .stream = stream, .data = data});
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void *data,
                                  unsigned flags)
{
    ENTER(call);
    need_flags(&call, flags, 0);
    return add_host_work(&call, (HostWork){.callback = function, .stream = stream, .data = data});
}

/* ---- Flags and hints ---- */

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags)
{
    ENTER(call);
    const Queue *queue = need_queue(&call, stream);
    if (!queue)
        return call.error;
    return GIVE(&call, flags, queue->flags);
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
{
    ENTER(call);
    const Queue *queue = need_queue(&call, stream);
    if (!queue)
        return call.error;
    return GIVE(&call, priority, queue->priority);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    ENTER(call);
    need_device(&call);
    if (least)
        GIVE(&call, least, LEAST_PRIORITY);
    if (greatest)
        GIVE(&call, greatest, GREATEST_PRIORITY);
    return call.error;
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   cudaStreamAttrValue *value)
{
    ENTER(call);
    const Queue *queue = need_queue(&call, stream);
    if (!queue || need_place(&call, value))
        return call.error;
    switch (attribute) {
    case cudaStreamAttributeAccessPolicyWindow:
        return GIVE(&call, &value->accessPolicyWindow, queue->window);
    case cudaStreamAttributeSynchronizationPolicy:
        return GIVE(&call, &value->syncPolicy, queue->policy);
    case cudaStreamAttributePriority:
        return GIVE(&call, &value->priority, queue->priority);
    }
    return call_fail(&call, cudaErrorInvalidValue, "a stream has no attribute %d", (int)attribute);
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue *value)
{
    ENTER(call);
    Queue *queue = need_queue(&call, stream);
    if (!queue)
        return call.error;
    if (!value)
        return call_fail(&call, cudaErrorInvalidValue, "the value is NULL");
    switch (attribute) {
    case cudaStreamAttributeAccessPolicyWindow:
        queue->window = value->accessPolicyWindow;
        return cudaSuccess;
    case cudaStreamAttributeSynchronizationPolicy:
        queue->policy = value->syncPolicy;
        return cudaSuccess;
    case cudaStreamAttributePriority:
        queue->priority = nearest_priority(value->priority);
        return cudaSuccess;
    }
    return call_fail(&call, cudaErrorInvalidValue, "a stream has no attribute %d", (int)attribute);
}
