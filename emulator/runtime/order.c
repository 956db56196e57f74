/* One logical clock serves all threads, and each access carries the time at which its thread last
 * synchronised. Blocks take turns, so a time also tells the block. Within a block three times do
 * the work of a vector clock: those of the last barrier, the last __syncwarp, and one for each lane
 * where a mask left some out.
 *
 * Between blocks, order comes from a fence followed by an atomic, a release, which covers all that
 * its thread knew at the fence. A thread that reads that address has sight of the releases made
 * there so far, and of whatever their threads had sight of. An access comes first if a release in
 * sight covers it. So a lock that a million threads take in turn costs each of them one number. */
#include "runtime/order.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/access.h"
#include "runtime/report.h"
#include "runtime/schedule.h"
#include "runtime/sights.h"

/* The accesses before each time are known: the thread's own, its block's, and its warp's. */
typedef struct {
    Clock own, block, warp;
} Known;

typedef struct {
    Clock of[WARP_SIZE];
} Lanes;

typedef struct ThreadOrder {
    Known at_fence[2]; /* by the scope that the fence reaches */
    Lanes lanes;
    bool has_lanes;
    Sights sights;
    uintptr_t last_channel;
} ThreadOrder;

typedef struct BlockOrder {
    Clock fenced[2]; /* the last barrier that some thread came to from a fence */
    Sights sights;
} BlockOrder;

typedef struct {
    Clock time; /* first, for count_until */
    unsigned rank;
    uint64_t block;
    uintptr_t channel;
    Known covers[2];
    Lanes *lanes; /* or NULL */
} Release;

typedef struct {
    Clock time;
    uint64_t block;
} Turn;

bool order_has_signals;
static Turn *turns;
static Release *releases;
static size_t turn_count, release_count;
static bool has_resumed;

/* An array whose size is a power of two grows whenever it is full. */
static void *with_room(void *items, size_t count, size_t item_size)
{
    if (count & (count - 1))
        return items;
    return must_have(realloc(items, (2 * count + 1) * item_size));
}

/* How many of the items, which start with a time and are in order, are no later than `time`. */
static size_t count_until(const void *items, size_t count, size_t item_size, Clock time)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (*(const Clock *)(const void *)((const char *)items + middle * item_size) <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void order_enter_block(void)
{
    has_resumed |= worker.block->first_clock != 0;
    if (clock_tick() < LAST_CLOCK) {
        turns = with_room(turns, turn_count, sizeof *turns);
        turns[turn_count++] = (Turn){clock_now, worker.block->number};
    }
    access_begin_turn();
}

uint64_t order_block_at(Clock clock)
{
    if (clock >= turns[turn_count - 1].time)
        return turns[turn_count - 1].block;
    return turns[count_until(turns, turn_count, sizeof *turns, clock) - 1].block;
}

bool order_is_own_block(Clock clock)
{
    if (!has_resumed)
        return clock >= worker.block->first_clock;
    return order_block_at(clock) == worker.block->number;
}

void order_end_block(Block *block)
{
    if (!block->order)
        return;
    for (Thread *thread = block->threads; thread < block->threads + launch.thread_count; thread++) {
        if (thread->order)
            sights_clear(&thread->order->sights);
        free(thread->order);
    }
    sights_clear(&block->order->sights);
    free(block->order);
}

void order_end_launch(void)
{
    if (clock_now == LAST_CLOCK)
        report_note(launch.caller, "this kernel synchronised too often to follow, so its later "
                                   "part was not checked for races");
    for (size_t i = 0; i < release_count; i++)
        free(releases[i].lanes);
    channels_clear();
    access_end_epoch();
    turn_count = release_count = 0;
    order_has_signals = has_resumed = false;
}

static ThreadOrder *order_of(Thread *thread)
{
    if (!worker.block->order)
        worker.block->order = must_have(calloc(1, sizeof(BlockOrder)));
    if (!thread->order)
        thread->order = must_have(calloc(1, sizeof(ThreadOrder)));
    return thread->order;
}

static Known known_by(const Thread *thread)
{
    return (Known){clock_now, worker.block->barrier_clock, thread->warp_clock};
}

bool order_is_fenced(const Thread *thread)
{
    const BlockOrder *block = worker.block->order;
    if (!block)
        return false;
    return block->fenced[GVGEN_BLOCK] ||
           (thread->order && thread->order->at_fence[GVGEN_BLOCK].own);
}

/* A fence on one side of a barrier serves the atomic of another thread on the other. */
void order_barrier(Block *block)
{
    Clock previous = block->barrier_clock;
    block->barrier_clock = clock_tick();
    for (unsigned rank = 0; block->order && rank < launch.thread_count; rank++) {
        ThreadOrder *order = block->threads[rank].order;
        if (!order)
            continue;
        sights_merge(&block->order->sights, &order->sights);
        sights_clear(&order->sights);
        for (size_t scope = 0; scope < 2; scope++)
            if (order->at_fence[scope].own > previous)
                block->order->fenced[scope] = clock_now;
    }
}

static void share_lanes(const Warp *warp, unsigned lanes, unsigned mask)
{
    Lanes all = {{0}};
    for (unsigned rest = lanes; rest; rest &= rest - 1) {
        const ThreadOrder *order = order_of(first_lane(warp, rest));
        for (size_t lane = 0; lane < WARP_SIZE; lane++)
            if (all.of[lane] < order->lanes.of[lane])
                all.of[lane] = order->lanes.of[lane];
    }
    for (unsigned rest = mask; rest; rest &= rest - 1)
        all.of[__builtin_ctz(rest)] = clock_now;
    for (unsigned rest = lanes; rest; rest &= rest - 1) {
        first_lane(warp, rest)->order->lanes = all;
        first_lane(warp, rest)->order->has_lanes = true;
    }
}

static void share_sights_and_fences(const Warp *warp, unsigned lanes, Clock previous)
{
    Sights all = {0};
    bool is_fenced[2] = {false, false};
    for (unsigned rest = lanes; rest; rest &= rest - 1) {
        const ThreadOrder *order = order_of(first_lane(warp, rest));
        sights_merge(&all, &order->sights);
        for (size_t scope = 0; scope < 2; scope++)
            is_fenced[scope] |= order->at_fence[scope].own > previous;
    }
    for (unsigned rest = lanes; rest; rest &= rest - 1) {
        Thread *thread = first_lane(warp, rest);
        sights_merge(&thread->order->sights, &all);
        for (size_t scope = 0; scope < 2; scope++)
            if (is_fenced[scope])
                thread->order->at_fence[scope] = known_by(thread);
    }
    sights_clear(&all);
}

void order_warp_barrier(const Warp *warp, unsigned lanes, unsigned mask)
{
    Clock previous = first_lane(warp, lanes)->warp_clock;
    bool is_whole = !(warp->present & ~mask);
    clock_tick();
    for (unsigned rest = lanes; rest; rest &= rest - 1) {
        Thread *thread = first_lane(warp, rest);
        thread->clock = clock_now;
        if (is_whole)
            thread->warp_clock = clock_now;
    }
    if (!is_whole)
        share_lanes(warp, lanes, mask);
    if (worker.block->order)
        share_sights_and_fences(warp, lanes, previous);
}

static void move_on(Thread *self)
{
    self->clock = clock_tick();
    access_stamp_thread();
}

void order_fence(enum gvgen_scope scope)
{
    Thread *self = worker.thread;
    ThreadOrder *order = order_of(self);
    order->at_fence[GVGEN_BLOCK].own = 1; /* for the new stamp */
    move_on(self);
    order->at_fence[GVGEN_BLOCK] = order->at_fence[scope] = known_by(self);
    order->last_channel = 0;
}

void order_release(uintptr_t channel)
{
    Thread *self = worker.thread;
    order_has_signals = true;
    if (!order_is_fenced(self))
        return;
    ThreadOrder *order = order_of(self);
    const BlockOrder *block = worker.block->order;
    bool is_repeat = order->last_channel == channel && self->clock > worker.block->barrier_clock;
    if (is_repeat && releases[release_count - 1].time == self->clock)
        return;
    order->last_channel = channel;
    move_on(self);
    Release release = {clock_now, self->rank, worker.block->number, .channel = channel};
    for (size_t scope = 0; scope < 2; scope++) {
        release.covers[scope] = order->at_fence[scope];
        if (release.covers[scope].block < block->fenced[scope])
            release.covers[scope].block = block->fenced[scope];
    }
    if (order->has_lanes) {
        release.lanes = must_have(malloc(sizeof(Lanes)));
        *release.lanes = order->lanes;
    }
    releases = with_room(releases, release_count, sizeof *releases);
    releases[release_count++] = release;
    Sights *carried = channel_open(channel);
    sights_add(carried, channel, clock_now);
    sights_merge(carried, &order->sights);
    sights_merge(carried, &block->sights);
}

void order_acquire(uintptr_t channel)
{
    const Sights *carried = release_count ? channel_find(channel) : NULL;
    if (!carried)
        return;
    Sights *sights = &order_of(worker.thread)->sights;
    if (sights_time(sights, channel) == sights_time(carried, channel))
        return;
    sights_merge(sights, carried);
    move_on(worker.thread);
}

/* For an access by the same block as the thread of that rank. */
static bool is_known(Access earlier, unsigned rank, Known known, const Lanes *lanes)
{
    Clock clock = access_clock(earlier);
    unsigned other = access_rank(earlier);
    if (clock < known.block)
        return true;
    if (other == rank && clock < known.own)
        return true;
    if (other / WARP_SIZE != rank / WARP_SIZE)
        return false;
    if (clock < known.warp)
        return true;
    return lanes && clock < lanes->of[other % WARP_SIZE] && clock < known.own;
}

static bool is_in_sight(const Release *release)
{
    const ThreadOrder *order = worker.thread->order;
    if (order && sights_time(&order->sights, release->channel) >= release->time)
        return true;
    return sights_time(&worker.block->order->sights, release->channel) >= release->time;
}

static bool is_released(Access earlier)
{
    uint64_t block = order_block_at(access_clock(earlier));
    size_t scope = block == worker.block->number ? GVGEN_BLOCK : GVGEN_DEVICE;
    size_t first = count_until(releases, release_count, sizeof *releases, access_clock(earlier));
    for (const Release *release = releases + first; release < releases + release_count; release++) {
        if (release->block != block && !has_resumed)
            return false;
        if (release->block != block)
            continue;
        bool is_own_atomic = earlier & ACCESS_ATOMIC && access_rank(earlier) == release->rank;
        bool is_covered = is_known(earlier, release->rank, release->covers[scope], release->lanes);
        if ((is_covered || is_own_atomic) && is_in_sight(release))
            return true;
    }
    return false;
}

bool order_precedes(Access earlier)
{
    const Thread *self = worker.thread;
    if (clock_now == LAST_CLOCK || access_clock(earlier) < turns[0].time)
        return true;
    if (order_is_own_block(access_clock(earlier))) {
        Known known = known_by(self);
        known.own = LAST_CLOCK;
        if (is_known(earlier, self->rank, known, self->order ? &self->order->lanes : NULL))
            return true;
    }
    return release_count && worker.block->order && is_released(earlier);
}
