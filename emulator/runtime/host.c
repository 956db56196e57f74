#include "runtime/host.h"

#include <string.h>

#include "runtime/bounds.h"
#include "runtime/race_report.h"
#include "runtime/report.h"

enum { REMEMBERED = 4 };

/* Memory that the host may use freely, for as long as memory_version stays the same. */
typedef struct {
    Span span;
    unsigned char *written; /* or NULL */
    uint64_t version;
} Permit;

typedef struct {
    const Region *region;
    const Use *use;
    Clock oldest;
} Check;

static _Thread_local Permit permits[REMEMBERED];
static _Thread_local size_t next_permit;
static _Thread_local Use last_early_use;

static void permit(Span span, unsigned char *written)
{
    permits[next_permit++ % REMEMBERED] = (Permit){span, written, memory_version};
}

static void report_device_pointer(const Region *region, uintptr_t caller, const char *verb)
{
    JournalEntry *entry = report_open("device-pointer", caller, region->made_at);
    if (!entry)
        return;
    SAY(entry->title, "device memory used by the host");
    SAY(entry->place.text, "the host %s %s, in %s", verb, region_name(region),
        region_space_name(region));
    bounds_describe_origin(entry, region);
    if (strcmp(verb, "frees") == 0)
        SAY(entry->fix, "free it with %s.",
            region->space == SPACE_PINNED ? "cudaFreeHost" : "cudaFree");
    else if (region->name)
        SAY(entry->fix, "use cudaMemcpyToSymbol and cudaMemcpyFromSymbol, or make it __managed__.");
    else
        SAY(entry->fix, "copy the data with cudaMemcpy, or allocate it with cudaMallocManaged.");
}

static bool is_finished(const Check *check, Access earlier)
{
    if (access_clock(earlier) < check->oldest || !((earlier | check->use->flags) & ACCESS_WRITE))
        return true;
    const Work *work = work_unfinished(access_clock(earlier), NULL);
    if (!work)
        return true;
    const Use *use = check->use;
    last_early_use = *use;
    JournalEntry *entry =
        report_open("missing-sync", use->caller, race_place_in_work(earlier, work));
    if (!entry)
        return false;
    SAY(entry->title, "%s used before the device has finished with it",
        region_space_name(check->region));
    SAY(entry->place.text, "the host %s %s", access_verb(use->flags),
        bounds_element(check->region, use).text);
    SAY(entry->other.text, "%s, and nothing has waited for that",
        race_who_in_work(earlier, work).text);
    SAY(entry->fix,
        "launches and asynchronous copies return at once. Call cudaDeviceSynchronize(), "
        "or cudaStreamSynchronize(stream), before the host uses the memory.");
    return false;
}

static bool visit(Cell *cell, void *context)
{
    if (!is_finished(context, cell->write))
        return false;
    return is_finished(context, cell->last) && is_finished(context, cell->first);
}

/* Returns whether the use lies within the region. */
static bool mark_written(Region *region, const Use *use)
{
    Span span = {(uintptr_t)region->start, region->size};
    if (region->freed_at || !span_covers(span, use->address, use->size))
        return false;
    shadow_prepare(region);
    if (use->flags & ACCESS_WRITE)
        memset(region->written + (use->address - region->start), 1, use->size);
    return true;
}

static void check_allowed(Region *region, const Use *use)
{
    if (!mark_written(region, use)) {
        if (region->space != SPACE_REGISTERED)
            bounds_report(region, use);
        return;
    }
    size_t offset = (size_t)(use->address - region->start);
    Check check = {region, use, work_oldest_unfinished(NULL)};
    if (!check.oldest)
        permit((Span){(uintptr_t)region->start, region->size}, region->written);
    /* A volatile access is the host's way to watch a kernel that still runs. */
    if (check.oldest && !(use->flags & ACCESS_VOLATILE))
        shadow_visit(region, offset, use->size, false, visit, &check);
}

static void check(const Use *use)
{
    uintptr_t address = (uintptr_t)use->address;
    Region *region = region_near(use->address);
    if (!region && !span_holds(arena_span, address))
        permit(region_gap(address), NULL);
    if (!region)
        return;
    if (region_is_for_host_too(region)) {
        check_allowed(region, use);
    } else if (!bounds_is_read_only(address)) {
        report_device_pointer(region, use->caller, access_verb(use->flags));
        mark_written(region, use); /* or a kernel's read of it would be a second finding */
    }
}

void host_check_watched(char *address, size_t size, unsigned flags, uintptr_t caller)
{
    uint64_t version = __atomic_load_n(&memory_version, __ATOMIC_RELAXED);
    for (const Permit *each = permits; each < permits + REMEMBERED; each++) {
        if (!span_covers(each->span, address, size))
            continue;
        if (each->version != version)
            continue;
        size_t offset = (uintptr_t)address - each->span.start;
        for (size_t i = 0; each->written && flags & ACCESS_WRITE && i < size; i++)
            each->written[offset + i] = 1;
        return;
    }
    if (!size)
        return;
    core_lock();
    check(&(Use){address, size, flags, .caller = caller});
    core_unlock();
}

void host_stores(void *place, size_t size, uintptr_t caller)
{
    if (GVGEN_CHECKED && !core_in_kernel())
        host_check(place, size, ACCESS_WRITE, caller);
}

void host_excuse_guess(const void *address)
{
    if (last_early_use.address != address || last_early_use.flags & ACCESS_WRITE)
        return;
    core_lock();
    report_excuse("missing-sync", last_early_use.caller);
    core_unlock();
}

bool host_may_free(void *memory, uintptr_t caller)
{
    if (!span_holds(arena_span, (uintptr_t)memory))
        return true;
    core_lock();
    const Region *region = region_near(memory);
    if (region)
        report_device_pointer(region, caller, "frees");
    core_unlock();
    return false;
}
