#include "runtime/access.h"

#include <string.h>

#include "runtime/argument.h"
#include "runtime/bounds.h"
#include "runtime/local.h"
#include "runtime/race.h"
#include "runtime/race_report.h"
#include "runtime/region.h"
#include "runtime/report.h"
#include "runtime/shared.h"
#include "runtime/stream.h"
#include "runtime/watchdog.h"

Checker checker;

void access_end_epoch(void)
{
    checker.epoch += (uintptr_t)1 << EPOCH_SHIFT;
    if (!checker.epoch)
        memset(checker.quiet, 0xFF, sizeof checker.quiet);
}

void access_close_windows(void)
{
    access_end_epoch();
    for (size_t i = 0; i < sizeof checker.windows / sizeof *checker.windows; i++)
        checker.windows[i].size = 0;
}

void access_begin_launch(void)
{
    Clock oldest = work_oldest_unfinished(launch.stream);
    checker.settled[0] = access_at(oldest ? oldest : launch.first_clock);
    access_close_windows();
    shared_begin_launch();
}

void access_begin_turn(void)
{
    bool is_simple = checker.settled[0] == access_at(launch.first_clock);
    bool is_new = !worker.block->first_clock;
    checker.foreign[0] = is_simple && is_new ? access_at(clock_now) - checker.settled[0] : 0;
}

const char *access_verb(Access flags)
{
    if (flags & ACCESS_ATOMIC)
        return "atomically updates";
    return flags & ACCESS_WRITE ? "writes" : "reads";
}

uintptr_t access_channel(const Region *region, const void *address)
{
    uint64_t block = region->space == SPACE_SHARED ? worker.block->number + 1 : 0;
    return (uintptr_t)address ^ block << 47;
}

static bool is_within(const Use *use, const void *start, size_t size)
{
    return span_covers((Span){(uintptr_t)start, size}, use->address, use->size);
}

Region *access_region_near(const void *address)
{
    Region *region = shared_dynamic_near((uintptr_t)address);
    return region ? region : region_near(address);
}

static Region *open_window(const Use *use)
{
    uintptr_t address = (uintptr_t)use->address;
    Region *region = access_region_near(use->address);
    if (!region) {
        bounds_check_stray(use);
        return NULL;
    }
    if (region->freed_at || !is_within(use, region->start, region->size)) {
        if (!bounds_report(region, use))
            worker_stop(FAULT_ADDRESS);
        return NULL;
    }
    if (argument_is_symbol(region))
        bounds_stop_symbol(region, use);
    shadow_prepare(region);
    bool is_shared = region->space == SPACE_SHARED;
    if (is_shared)
        shared_mark_used(region);
    if ((uintptr_t)region->start % 4 == 0)
        *window_for(address) = (Window){(uintptr_t)region->start,
                                        region->size / 4 * 4,
                                        region->cells,
                                        region->written,
                                        is_shared,
                                        region};
    return region;
}

static bool is_zero(const void *memory, size_t size)
{
    const char *bytes = memory;
    for (size_t i = 0; i < size; i++)
        if (bytes[i])
            return false;
    return true;
}

/* Memory starts as zeroes. Anything else that no hook saw came from a library, such as by fscanf,
 * which may have written zeroes too. */
static bool has_unseen_writer(Region *region)
{
    if (region->searched_in == journal->launches)
        return false;
    region->searched_in = journal->launches;
    for (size_t i = 0; i < region->size; i++) {
        if (region->start[i] && !region->written[i]) {
            memset(region->written, 1, region->size);
            return true;
        }
    }
    return false;
}

/* A struct's padding is never written, so one written byte is enough. */
static void check_written(Region *region, const Use *use)
{
    size_t offset = (size_t)(use->address - region->start);
    if (!is_zero(region->written + offset, use->size))
        return;
    if (region_is_for_host_too(region) && has_unseen_writer(region))
        return;
    JournalEntry *entry = report_open("uninitialized", use->caller, region->made_at);
    if (!entry)
        return;
    SAY(entry->title, "read of uninitialized %s", region_space_name(region));
    SAY(entry->place.text, "%s %s %s, which nothing has written", who_runs().text,
        access_verb(use->flags), bounds_element(region, use).text);
    bounds_describe_origin(entry, region);
    if (region->space == SPACE_SHARED)
        SAY(entry->fix, "shared memory starts with whatever was there. Write every element that is "
                        "read, with 0 beyond the data, and then call __syncthreads().");
    else
        SAY(entry->fix, "new memory is not zeroed. Fill it first, as with cudaMemcpy or "
                        "cudaMemset, and remember that their sizes are in bytes.");
}

Region *access_check(const Use *use)
{
    if (race_has_open_question)
        race_settle();
    watchdog_activity += use->flags & ACCESS_WRITE;
    if (!use->size)
        return NULL;
    if (is_within(use, worker.stack->bottom, STACK_SIZE)) {
        local_check(use);
        return NULL;
    }
    if (is_within(use, launch.kernel.arguments, launch.kernel.arguments_size))
        return NULL;
    const Window *window = window_for((uintptr_t)use->address);
    Region *region = window->region;
    if (!window->size || !is_within(use, region->start, region->size))
        region = open_window(use);
    if (!region)
        return NULL;
    bool reads = !(use->flags & ACCESS_WRITE) || (use->flags & ACCESS_ATOMIC && !use->is_blind);
    if (reads)
        check_written(region, use);
    race_check(region, use);
    if (use->flags & ACCESS_WRITE) {
        memset(region->written + (use->address - region->start), 1, use->size);
        access_end_epoch();
    }
    return region;
}
