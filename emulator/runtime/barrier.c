/* A thread that has returned holds up no barrier, and is no finding: that is how kernels leave out
 * the threads beyond their data. One that goes round a barrier and on to the kernel's end is. */
#include "runtime/barrier.h"

#include "runtime/order.h"
#include "runtime/report.h"
#include "runtime/schedule.h"
#include "runtime/spin.h"

static void report_skipped(const Block *block)
{
    const Thread *waiter = block->first_at_barrier;
    JournalEntry *entry = report_open("divergent-barrier", waiter->waits_at, 0);
    if (!entry)
        return;
    uint3 index = block->ran_out->index;
    SAY(entry->title, "barrier that only some threads reach");
    SAY(entry->place.text,
        "%u of the %u threads of block (%u,%u,%u) wait here; thread (%u,%u,%u) "
        "went past to the kernel's end",
        block->at_barrier, launch.thread_count, blockIdx.x, blockIdx.y, blockIdx.z, index.x,
        index.y, index.z);
    SAY(entry->fix, "move the barrier out of the if, or give the loop around it the same number of "
                    "rounds in every thread, and put only the work under the condition.");
}

static __attribute__((noinline)) void report_split(const Thread *self, const Thread *other)
{
    JournalEntry *entry = report_open("divergent-barrier", self->waits_at, other->waits_at);
    if (!entry)
        return;
    SAY(entry->title, "threads of one block wait at different barriers");
    SAY(entry->place.text, "%s waits here", who_runs().text);
    SAY(entry->other.text, "%s waits here", who_is(other->rank, worker.block->number).text);
    SAY(entry->fix, "all the threads of a block must come to the same __syncthreads(). Move it out "
                    "of the if, or of a loop whose rounds differ between threads.");
}

void barrier_release(Block *block)
{
    if (GVGEN_CHECKED && block->ran_out)
        report_skipped(block);
    if (GVGEN_CHECKED)
        order_barrier(block);
    worker.meetings++;
    block->last_votes = block->votes;
    block->votes = 0;
    block->at_barrier = 0;
    block->warp = 0;
    for (Warp *warp = block->warps; warp < block->warps + launch.warp_count; warp++)
        make_ready(warp, warp->living);
}

static inline int wait_at_barrier(int vote, int line, uintptr_t caller)
{
    Thread *self = schedule_thread();
    Block *block = worker.block;
    self->waits_at = caller;
    if (!block->at_barrier) {
        block->first_at_barrier = self;
        block->barrier_line = line;
    }
    if (GVGEN_CHECKED && block->barrier_line != line)
        report_split(self, block->first_at_barrier);
    block->votes += vote != 0;
    if (++block->at_barrier == block->living)
        barrier_release(block);
    return schedule_wait();
}

int gvgen_barrier(int vote, int line)
{
    if (!worker.block)
        report_unsupported(CALLER, "a barrier in host code");
    return wait_at_barrier(vote, line, CALLER);
}

/* Arrivals are counted from the launch's start, so each barrier ends at a multiple of the blocks.
 */
static void wait_for_grid(uintptr_t caller)
{
    uint64_t before = __atomic_fetch_add(&launch.grid_arrivals, 1, __ATOMIC_SEQ_CST);
    uint64_t goal = (before / launch.block_count + 1) * launch.block_count;
    /* Two channels take turns, so that a late block learns nothing of the next barrier. */
    uintptr_t channel = (uintptr_t)&launch.grid_arrivals + before / launch.block_count % 2;
    spin_has_progress = true;
    if (GVGEN_CHECKED) {
        order_fence(GVGEN_DEVICE);
        order_release(channel);
    }
    while (__atomic_load_n(&launch.grid_arrivals, __ATOMIC_SEQ_CST) < goal)
        spin_poll(goal, caller);
    if (GVGEN_CHECKED)
        order_acquire(channel);
}

void gvgen_grid_barrier(void)
{
    if (!launch.configuration.is_cooperative) {
        JournalEntry *entry = report_open("divergent-barrier", CALLER, 0);
        if (entry) {
            SAY(entry->title, "barrier for the whole grid in an ordinary launch");
            SAY(entry->place.text, "%s waits here", who_runs().text);
            SAY(entry->fix, "launch with cudaLaunchCooperativeKernel, or split the kernel in two.");
        }
        worker_stop(FAULT_OTHER);
    }
    wait_at_barrier(0, 0, CALLER);
    /* The first to go on waits for the other blocks. */
    if (!worker.block->at_barrier && !worker.block->awaits_grid) {
        worker.block->awaits_grid = true;
        wait_for_grid(CALLER);
        worker.block->awaits_grid = false;
    }
    wait_at_barrier(0, 0, CALLER);
}
