/* An event is a moment in a stream, and the time by the host's clock. Since work is done as it is
 * given, the time between two events is what the emulator took. */
#include "events.h"

#include <stdlib.h>
#include <time.h>

#include "handles.h"
#include "streams.h"

typedef struct {
    bool is_timed;
    Moment *moment; /* NULL until it is recorded */
    int64_t nanoseconds;
} Event;

static Handles events = {.noun = "event", .first = 0xe7000001};

/* Never the same twice, since programs divide by the time between two events. */
static int64_t now(void)
{
    static int64_t latest;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    int64_t nanoseconds = (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
    if (nanoseconds <= latest)
        nanoseconds = latest + 1;
    latest = nanoseconds;
    return nanoseconds;
}

static void finish(void *event)
{
    free(((Event *)event)->moment);
}

void events_reset(void)
{
    handle_destroy_all(&events, finish);
}

static cudaError_t create(Call *call, cudaEvent_t *place, unsigned flags)
{
    need_place(call, place);
    need_flags(call, flags, cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess);
    bool is_timed = !(flags & cudaEventDisableTiming);
    if (is_timed && (flags & cudaEventInterprocess))
        call_fail(call, cudaErrorInvalidValue,
                  "cudaEventInterprocess needs cudaEventDisableTiming");
    cudaEvent_t handle = handle_create(call, &events, sizeof(Event));
    if (!handle)
        return call->error;
    Event *event = handle_find(&events, handle);
    event->is_timed = is_timed;
    return GIVE(call, place, handle);
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    ENTER(call);
    return create(&call, event, cudaEventDefault);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
{
    ENTER(call);
    return create(&call, event, flags);
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    ENTER(call);
    Event *found = need_handle(&call, &events, event);
    if (!found)
        return call.error;
    finish(found);
    handle_destroy(&events, event);
    return cudaSuccess;
}

static cudaError_t record(Call *call, cudaEvent_t event_handle, cudaStream_t stream_handle)
{
    Stream *stream = need_stream(call, stream_handle);
    Event *event = need_handle(call, &events, event_handle);
    if (!event)
        return call->error;
    free(event->moment);
    event->moment = stream_moment(stream);
    event->nanoseconds = now();
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    ENTER(call);
    return record(&call, event, stream);
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags)
{
    ENTER(call);
    need_flags(&call, flags, 0);
    return record(&call, event, stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    ENTER(call);
    Stream *waiter = need_stream(&call, stream);
    need_flags(&call, flags, 0);
    const Event *found = need_handle(&call, &events, event);
    if (found && found->moment)
        stream_wait(waiter, found->moment);
    return call.error;
}

static cudaError_t wait_for_event(Call *call, cudaEvent_t handle)
{
    const Event *event = need_handle(call, &events, handle);
    if (event && event->moment)
        host_wait_moment(event->moment);
    return need_device(call);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    ENTER(call);
    return wait_for_event(&call, event);
}

/* The work is always done, and a program that has been told so need not wait again. */
cudaError_t cudaEventQuery(cudaEvent_t event)
{
    ENTER(call);
    return wait_for_event(&call, event);
}

/* NULL if the call has failed. */
static const Event *need_time(Call *call, cudaEvent_t handle, const char *which)
{
    const Event *event = need_handle(call, &events, handle);
    if (!event)
        return NULL;
    if (!event->is_timed)
        call_fail(call, cudaErrorInvalidResourceHandle,
                  "the %s event was made with cudaEventDisableTiming", which);
    if (!event->moment)
        call_fail(call, cudaErrorInvalidResourceHandle,
                  "the %s event was never given to cudaEventRecord", which);
    if (call->error)
        return NULL;
    return event;
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end)
{
    ENTER(call);
    need_place(&call, milliseconds);
    const Event *first = need_time(&call, start, "first");
    const Event *second = need_time(&call, end, "second");
    if (!first || !second)
        return call.error;
    /* Its success says that both have happened, as a query's does. */
    wait_for_event(&call, start);
    wait_for_event(&call, end);
    return GIVE(&call, milliseconds, (float)(second->nanoseconds - first->nanoseconds) / 1e6f);
}
