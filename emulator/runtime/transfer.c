/* Copies and fills. To the checker, each is work with one thread. */
#include <string.h>

#include "runtime/heap.h"
#include "runtime/race_report.h"
#include "runtime/region.h"
#include "runtime/stream.h"

enum { LONGEST_PADDING = 16 };

typedef struct {
    Stream *stream;
    uintptr_t caller;
    Access stamp;
    Clock oldest; /* of other streams' work that may be running; or 0 */
    Region *region;
    bool writes;
} Transfer;

static void check_against(const Transfer *transfer, Access earlier)
{
    if (!transfer->oldest || access_clock(earlier) < transfer->oldest)
        return;
    if (!transfer->writes && !(earlier & ACCESS_WRITE))
        return;
    const Work *work = work_unfinished(access_clock(earlier), transfer->stream);
    if (work)
        race_report_streams(transfer->region, transfer->caller, transfer->writes, earlier, work);
}

static bool visit(Cell *cell, void *context)
{
    const Transfer *transfer = context;
    check_against(transfer, cell->write);
    check_against(transfer, cell->first);
    check_against(transfer, cell->last);
    if (transfer->writes)
        *cell = (Cell){transfer->stamp | ACCESS_WRITE, 0, 0};
    else
        cell->last = transfer->stamp;
    return true;
}

/* Returns which of the bytes were written; NULL if they are in no region. */
static unsigned char *touch(Transfer *transfer, const char *start, size_t size, bool writes)
{
    Region *region = region_at(start);
    if (!region)
        return NULL;
    shadow_prepare(region);
    size_t offset = (size_t)(start - region->start);
    transfer->region = region;
    transfer->writes = writes;
    if (stream_has_company() || region_is_for_host_too(region))
        shadow_visit(region, offset, size, writes, visit, transfer);
    return region->written + offset;
}

static Transfer begin(Stream *stream, uintptr_t caller)
{
    Access stamp = access_at(work_begin(stream, NULL, caller));
    return (Transfer){stream, caller, stamp, .oldest = work_oldest_unfinished(stream)};
}

/* Programs do copy back more than they use, so this is only a note. */
static void note_unwritten(const unsigned char *written, size_t size, uintptr_t caller)
{
    static const char nothing[LONGEST_PADDING];
    const unsigned char *gap = memmem(written, size, nothing, sizeof nothing);
    if (gap)
        report_note(
            caller,
            "this copies back memory that nothing wrote, from byte %td of its %zu. Does the "
            "grid cover every element?",
            gap - written, size);
}

/* What nothing wrote stays so through a copy within the device. */
static void check_copy(Transfer *transfer, char *to, const char *from, size_t size)
{
    const unsigned char *source = touch(transfer, from, size, false);
    if (source && region_is_for_host_too(transfer->region))
        source = NULL;
    unsigned char *target = touch(transfer, to, size, true);
    if (target && source)
        memmove(target, source, size);
    else if (target)
        memset(target, 1, size);
    else if (source)
        note_unwritten(source, size, transfer->caller);
}

void transfer_copy(Stream *stream, Rows to, Rows from, size_t width, size_t height,
                   uintptr_t caller)
{
    Transfer transfer = begin(stream, caller);
    if (GVGEN_CHECKED) {
        width = heap_fit(to.start, width, true, caller);
        width = heap_fit(from.start, width, false, caller);
    }
    for (size_t row = 0; row < height && width; row++) {
        char *target = (char *)to.start + row * to.pitch;
        const char *source = (const char *)from.start + row * from.pitch;
        if (GVGEN_CHECKED)
            check_copy(&transfer, target, source, width);
        memmove(target, source, width);
    }
    work_end(stream);
}

void transfer_fill(Stream *stream, Rows to, int byte, size_t width, size_t height, uintptr_t caller)
{
    Transfer transfer = begin(stream, caller);
    for (size_t row = 0; row < height && width; row++) {
        char *target = (char *)to.start + row * to.pitch;
        unsigned char *written = GVGEN_CHECKED ? touch(&transfer, target, width, true) : NULL;
        if (written)
            memset(written, 1, width);
        memset(target, byte, width);
    }
    work_end(stream);
}
