/* Two accesses race if one writes and neither is ordered before the other, whichever happened to
 * run first. A cell has room for the last write and two readers. Those two are kept as far apart as
 * possible, in different blocks or else warps, so that whoever writes next meets one that is not
 * its own. hooks.c deals with the usual cases itself, in the same way. */
#include "runtime/race.h"

#include "runtime/race_report.h"
#include "runtime/report.h"
#include "runtime/stream.h"

typedef enum { ORDERED, OTHER_LANE, OTHER_WARP, OTHER_BLOCK, OTHER_STREAM } Distance;

typedef struct {
    Region *region;
    const Use *use;
    Access access;
    bool has_raced;
} Check;

static Distance distance_to(const Check *check, Access earlier)
{
    if (earlier < checker.settled[check->region->space == SPACE_SHARED])
        return ORDERED;
    Clock clock = access_clock(earlier);
    if (clock < launch.first_clock)
        return work_unfinished(clock, launch.stream) ? OTHER_STREAM : ORDERED;
    if (order_precedes(earlier))
        return ORDERED;
    if (!order_is_own_block(clock))
        return OTHER_BLOCK;
    bool is_same_warp = access_rank(earlier) / WARP_SIZE == worker.thread->rank / WARP_SIZE;
    return is_same_warp ? OTHER_LANE : OTHER_WARP;
}

static bool is_atomic(Access access)
{
    return access & ACCESS_ATOMIC;
}

static bool is_volatile(Access access)
{
    return (access & (ACCESS_ATOMIC | ACCESS_VOLATILE)) == ACCESS_VOLATILE;
}

/* Volatile is how CUDA code has long spelt an atomic load or store, for flags. It is also how it
 * assumed that a warp runs in step, which is a race. */
static bool is_signal(Access a, Access b, Distance distance)
{
    if (!is_volatile(a) || !(b & (ACCESS_ATOMIC | ACCESS_VOLATILE)))
        return false;
    if (a & ACCESS_WRITE)
        return a & ACCESS_FENCED && (distance > OTHER_LANE || is_atomic(b));
    return is_atomic(b) || distance >= OTHER_BLOCK;
}

static bool conflicts(Access a, Access b, Distance distance)
{
    if (distance == ORDERED || !((a | b) & ACCESS_WRITE))
        return false;
    if (is_atomic(a) && is_atomic(b))
        return (a | b) & ACCESS_VOLATILE && distance >= OTHER_BLOCK;
    return !is_signal(a, b, distance) && !is_signal(b, a, distance);
}

static void compare(Check *check, Access earlier, Distance distance)
{
    if (check->has_raced || !conflicts(check->access, earlier, distance))
        return;
    check->has_raced = true;
    if (distance == OTHER_STREAM)
        race_report_streams(check->region, check->use->caller, check->access & ACCESS_WRITE,
                            earlier, work_unfinished(access_clock(earlier), launch.stream));
    else
        race_report(check->region, check->use, earlier);
}

/* old = *p; do { old = atomicCAS(p, ...); } while (...): that read is only a first guess. */
static void excuse_guess(Access earlier)
{
    if (access_is_own(earlier) && !(earlier & (ACCESS_WRITE | ACCESS_VOLATILE)))
        report_excuse("race", earlier & ACCESS_CALLER);
}

static bool visit(Cell *cell, void *context)
{
    Check *check = context;
    Access access = check->access;
    Distance first = distance_to(check, cell->first), last = distance_to(check, cell->last);
    if (check->use->is_cas) {
        excuse_guess(cell->first);
        excuse_guess(cell->last);
    }
    compare(check, cell->write, distance_to(check, cell->write));
    if (access & ACCESS_WRITE && !is_atomic(access)) {
        /* Atomics on one address come one after another, so the thread that took the last ticket
         * from a counter may reset it. */
        bool follows_atomics = is_atomic(cell->first) && is_atomic(cell->last) && last == ORDERED;
        compare(check, cell->last, last);
        if (!follows_atomics)
            compare(check, cell->first, first);
        cell->write = access;
        if (first == ORDERED || follows_atomics)
            cell->first = 0;
        if (last == ORDERED)
            cell->last = 0;
        return true;
    }
    compare(check, cell->last, last);
    compare(check, cell->first, first);
    if (last > first)
        cell->first = cell->last;
    if (first == ORDERED && last == ORDERED)
        *cell = (Cell){cell->write, access, 0};
    else
        cell->last = access;
    return true;
}

void race_check(Region *region, const Use *use)
{
    Check check = {region, use, checker.stamp | use->flags | (use->caller & ACCESS_CALLER), false};
    bool overwrites = use->flags == ACCESS_WRITE;
    size_t offset = (size_t)(use->address - region->start);
    shadow_visit(region, offset, use->size, overwrites, visit, &check);
}
