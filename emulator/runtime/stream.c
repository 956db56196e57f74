/* Each stream, each event and the host have a vector clock: for every stream, the serial number of
 * its last work that is known to have finished first. Waiting joins two such vectors. */
#include "runtime/stream.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/print.h"
#include "runtime/region.h"
#include "runtime/report.h"

struct Moment {
    size_t count;
    uint64_t serials[];
};

struct Stream {
    size_t index;
    bool is_blocking, is_alive;
    Moment *known;
    Work *works; /* in order; the host has waited for those before `done` */
    size_t done, count, capacity;
};

int pending_fault;

static Stream **streams;
static size_t stream_count;
static Moment *host_known;
static uint64_t last_serial;

static uint64_t serial_in(const Moment *moment, size_t index)
{
    return moment && index < moment->count ? moment->serials[index] : 0;
}

static void widen(Moment **moment)
{
    size_t count = *moment ? (*moment)->count : 0;
    if (*moment && count == stream_count)
        return;
    *moment = must_have(realloc(*moment, sizeof(Moment) + stream_count * sizeof(uint64_t)));
    memset((*moment)->serials + count, 0, (stream_count - count) * sizeof(uint64_t));
    (*moment)->count = stream_count;
}

static void join(Moment **moment, const Moment *more)
{
    widen(moment);
    for (size_t i = 0; more && i < more->count; i++)
        if ((*moment)->serials[i] < more->serials[i])
            (*moment)->serials[i] = more->serials[i];
}

static Stream *add_stream(void)
{
    streams = must_have(realloc(streams, (stream_count + 1) * sizeof(Stream *)));
    Stream *stream = must_have(calloc(1, sizeof *stream));
    stream->index = stream_count;
    streams[stream_count++] = stream;
    return stream;
}

Stream *stream_default(void)
{
    if (!stream_count)
        add_stream()->is_alive = true;
    return streams[0];
}

Stream *stream_create(bool blocking)
{
    stream_default();
    Stream *stream = NULL;
    for (size_t i = 0; i < stream_count && !stream; i++)
        if (!streams[i]->is_alive && !streams[i]->count)
            stream = streams[i];
    if (!stream)
        stream = add_stream();
    free(stream->known);
    stream->known = NULL;
    stream->is_alive = true;
    stream->is_blocking = blocking;
    return stream;
}

void stream_destroy(Stream *stream)
{
    stream->is_alive = false;
}

bool stream_has_company(void)
{
    return stream_count > 1;
}

/* What the stream's next work comes after, without being told to wait. */
static void catch_up(Stream *stream)
{
    join(&stream->known, host_known);
    if (stream->is_blocking)
        join(&stream->known, streams[0]->known);
    for (size_t i = 1; stream == streams[0] && i < stream_count; i++)
        if (streams[i]->is_blocking)
            join(&stream->known, streams[i]->known);
}

Moment *stream_moment(Stream *stream)
{
    Moment *moment = NULL;
    catch_up(stream);
    join(&moment, stream->known);
    return moment;
}

void stream_wait(Stream *stream, const Moment *moment)
{
    join(&stream->known, moment);
}

/* The first of the stream's works that the viewer has not waited for, or the end of them. */
static const Work *first_unknown(const Stream *stream, const Moment *viewer)
{
    uint64_t known = serial_in(viewer, stream->index);
    size_t low = stream->done, high = stream->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (stream->works[middle].serial <= known)
            low = middle + 1;
        else
            high = middle;
    }
    return stream->works + low;
}

static void drop_finished(Stream *stream)
{
    if (!stream->count)
        return;
    stream->done = (size_t)(first_unknown(stream, host_known) - stream->works);
    if (2 * stream->done < stream->count)
        return;
    stream->count -= stream->done;
    memmove(stream->works, stream->works + stream->done, stream->count * sizeof(Work));
    stream->done = 0;
}

static void host_learn(const Moment *moment)
{
    join(&host_known, moment);
    for (size_t i = 0; i < stream_count; i++)
        drop_finished(streams[i]);
    print_flush();
}

void host_wait_moment(const Moment *moment)
{
    host_learn(moment);
    if (pending_fault)
        error_stick(pending_fault);
    pending_fault = 0;
}

void host_wait_stream(Stream *stream)
{
    catch_up(stream);
    host_wait_moment(stream->known);
}

void host_wait_all(void)
{
    for (size_t i = 0; i < stream_count; i++)
        join(&host_known, streams[i]->known);
    host_wait_moment(NULL);
}

void launch_reset(void)
{
    pending_fault = 0;
}

/* The function may tell any of the host's threads, in ways that cannot be followed. */
void stream_call(Stream *stream, void (*function)(void *), void *argument)
{
    catch_up(stream);
    host_learn(stream->known);
    core_unlock();
    function(argument);
    core_lock();
}

Clock work_begin(Stream *stream, const char *kernel, uintptr_t caller)
{
    if (!GVGEN_CHECKED)
        return 0;
    if (clock_rewind())
        for (size_t i = 0; i < stream_count; i++)
            streams[i]->done = streams[i]->count = 0;
    catch_up(stream);
    stream->known->serials[stream->index] = ++last_serial;
    if (stream->count == stream->capacity) {
        stream->capacity = 2 * stream->capacity + 16;
        stream->works = must_have(realloc(stream->works, stream->capacity * sizeof(Work)));
    }
    Clock first = clock_tick();
    stream->works[stream->count++] = (Work){last_serial, first, first, kernel, caller};
    memory_version++;
    return first;
}

void work_end(Stream *stream)
{
    if (GVGEN_CHECKED)
        stream->works[stream->count - 1].last = clock_now;
}

static const Moment *view_of(const Stream *stream)
{
    return stream ? stream->known : host_known;
}

static int compare_with_work(const void *key, const void *item)
{
    Clock clock = *(const Clock *)key;
    const Work *work = item;
    return (clock > work->last) - (clock < work->first);
}

const Work *work_unfinished(Clock clock, const Stream *stream)
{
    for (size_t i = 0; i < stream_count; i++) {
        const Stream *each = streams[i];
        if (!each->count)
            continue;
        const Work *work = bsearch(&clock, each->works + each->done, each->count - each->done,
                                   sizeof(Work), compare_with_work);
        if (work)
            return work->serial > serial_in(view_of(stream), i) ? work : NULL;
    }
    return NULL;
}

Clock work_oldest_unfinished(const Stream *stream)
{
    Clock oldest = 0;
    for (size_t i = 0; i < stream_count; i++) {
        if (!streams[i]->count)
            continue;
        const Work *work = first_unknown(streams[i], view_of(stream));
        if (work == streams[i]->works + streams[i]->count)
            continue;
        if (!oldest || work->first < oldest)
            oldest = work->first;
    }
    return oldest;
}
