/* A worker runs one block at a time, and in it the lowest ready lane of one warp until none is
 * ready. A thread gets a stack of its own only when the one before it is still waiting, so a kernel
 * with no barrier never switches at all. A block whose threads only spin is parked, so that the
 * block that they wait for can run, as it would on a GPU that had room for both. */
#include "runtime/schedule.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/access.h"
#include "runtime/barrier.h"
#include "runtime/order.h"
#include "runtime/race_report.h"
#include "runtime/report.h"
#include "runtime/shared.h"
#include "runtime/spin.h"
#include "runtime/warp.h"

/* A parked block counts as no fewer threads than SMALLEST_PARKED. */
enum { MOST_PARKED_THREADS = 65536, SMALLEST_PARKED = 64 };

__thread uint3 threadIdx, blockIdx;
__thread dim3 blockDim, gridDim;
__thread unsigned gvgen_row_end;

static _Thread_local Block *spare, *first_parked, *last_parked;

uint3 schedule_index(uint64_t number, dim3 size)
{
    if (number < size.x)
        return (uint3){(unsigned)number, 0, 0};
    uint64_t row = number / size.x;
    return (uint3){(unsigned)(number % size.x), (unsigned)(row % size.y), (unsigned)(row / size.y)};
}

static unsigned lanes_below(unsigned count)
{
    return count >= WARP_SIZE ? ~0U : (1U << count) - 1;
}

/* Those before `first` have ended. */
static void fill_block(Block *block, unsigned first)
{
    size_t start = offsetof(Block, living);
    memset((char *)block + start, 0, offsetof(Block, warps) - start);
    block->is_plain = false;
    gvgen_row_end = 0;
    block->living = launch.thread_count - first;
    block->warp = first / WARP_SIZE;
    block->ready_warps = lanes_below(launch.warp_count);
    for (unsigned i = 0; i < launch.warp_count; i++) {
        unsigned base = i * WARP_SIZE;
        unsigned present = lanes_below(launch.thread_count - base);
        unsigned living = first > base ? present & ~lanes_below(first - base) : present;
        block->warps[i] = (Warp){present, living, .ready = living};
    }
    Thread *thread = block->threads;
    unsigned rank = 0;
    for (unsigned z = 0; z < blockDim.z; z++)
        for (unsigned y = 0; y < blockDim.y; y++)
            for (unsigned x = 0; x < blockDim.x; x++)
                *thread++ = (Thread){.index = {x, y, z}, .rank = rank++};
}

void schedule_fill_block(void)
{
    unsigned rank = running_rank();
    fill_block(worker.block, rank);
    worker.thread = &worker.block->threads[rank];
    worker.thread->stack = worker.stack;
    warp_of(worker.thread)->ready &= ~lane_bit(worker.thread);
}

static bool claim_blocks(void)
{
    if (worker.next_block < worker.end_block)
        return true;
    if (__atomic_load_n(&launch.next_block, __ATOMIC_RELAXED) >= launch.block_count)
        return false;
    uint64_t count = launch.blocks_at_once;
    worker.next_block = __atomic_fetch_add(&launch.next_block, count, __ATOMIC_RELAXED);
    worker.end_block = worker.next_block + count;
    if (worker.end_block > launch.block_count)
        worker.end_block = launch.block_count;
    return worker.next_block < worker.end_block;
}

static size_t block_size(unsigned thread_count)
{
    return sizeof(Block) + thread_count * sizeof(Thread);
}

static void start_block(bool is_plain)
{
    Block *block = spare ? spare : must_have(malloc(block_size(MOST_THREADS)));
    spare = NULL;
    block->number = worker.next_block++;
    block->index = schedule_index(block->number, gridDim);
    block->is_plain = true;
    worker.block = block;
    blockIdx = block->index;
    threadIdx = (uint3){0, 0, 0};
    gvgen_row_end = blockDim.x;
    if (!is_plain)
        fill_block(block, 0);
    if (GVGEN_CHECKED) {
        order_enter_block();
        block->first_clock = block->barrier_clock = clock_now;
        shared_begin_block();
    }
}

static unsigned parked_weight(void)
{
    return launch.thread_count < SMALLEST_PARKED ? SMALLEST_PARKED : launch.thread_count;
}

static void park(Block *block)
{
    shared_save(block);
    block->next = NULL;
    if (first_parked)
        last_parked->next = block;
    else
        first_parked = block;
    last_parked = block;
    __atomic_fetch_add(&launch.parked_threads, parked_weight(), __ATOMIC_RELAXED);
}

static void resume_parked(void)
{
    worker.block = first_parked;
    first_parked = first_parked->next;
    __atomic_fetch_sub(&launch.parked_threads, parked_weight(), __ATOMIC_RELAXED);
    blockIdx = worker.block->index;
    gvgen_row_end = 0;
    shared_restore(worker.block);
    if (GVGEN_CHECKED)
        order_enter_block();
}

bool schedule_other_block(void)
{
    bool has_room = __atomic_load_n(&launch.parked_threads, __ATOMIC_RELAXED) < MOST_PARKED_THREADS;
    bool starts = has_room && claim_blocks();
    if (!starts && !first_parked)
        return false;
    park(worker.block);
    if (starts)
        start_block(false);
    else
        resume_parked();
    return true;
}

static void drop_block(Block *block)
{
    if (GVGEN_CHECKED)
        order_end_block(block);
    if (spare)
        free(block);
    else
        spare = block;
}

/* Parked blocks come first: the one that has just ended may be what they waited for. */
static void next_block(void)
{
    if (__atomic_load_n(&launch.fault, __ATOMIC_RELAXED))
        worker_stop(0);
    if (first_parked)
        resume_parked();
    else if (claim_blocks())
        start_block(!GVGEN_CHECKED);
    else
        worker_stop(0);
}

static __attribute__((noinline)) void find_ready_warp(void)
{
    for (;;) {
        Block *block = worker.block;
        Warp *warp = &block->warps[block->warp];
        if (!warp->ready && warp->converging)
            warp_converge(warp);
        if (warp->ready)
            return;
        block->ready_warps &= ~(1U << block->warp);
        if (block->ready_warps)
            block->warp = (unsigned)__builtin_ctz(block->ready_warps);
        else if (!spin_next_round())
            warp_break_deadlock();
    }
}

static inline Thread *activate_next(void)
{
    if (GVGEN_CHECKED && race_has_open_question)
        race_settle();
    if (!worker.block->warps[worker.block->warp].ready)
        find_ready_warp();
    Block *block = worker.block;
    Warp *warp = &block->warps[block->warp];
    Thread *thread =
        &block->threads[block->warp * WARP_SIZE + (unsigned)__builtin_ctz(warp->ready)];
    warp->ready &= warp->ready - 1;
    worker.thread = thread;
    threadIdx = thread->index;
    if (GVGEN_CHECKED)
        access_stamp_thread();
    return thread;
}

static void start_fiber(void)
{
    launch.kernel.run(launch.kernel.arguments);
}

int schedule_wait(void)
{
    Thread *self = worker.thread;
    Thread *next = activate_next();
    if (next == self)
        return (int)worker.block->last_votes;
    if (!next->stack) {
        next->stack = stack_take();
        next->fiber = fiber_new(next->stack, start_fiber);
    }
    worker.stack = next->stack;
    return fiber_switch(&self->fiber, next->fiber, (int)worker.block->last_votes);
}

static bool next_row(void)
{
    threadIdx.x = 0;
    if (++threadIdx.y < blockDim.y)
        return true;
    threadIdx.y = 0;
    return ++threadIdx.z < blockDim.z;
}

static void end_thread(Block *block)
{
    Warp *warp = warp_of(worker.thread);
    warp->living &= ~lane_bit(worker.thread);
    block->living--;
    block->idle_rounds = 0;
    spin_has_progress = true;
    if (warp->in_function)
        warp_lane_ended(warp);
    if (block->at_barrier && block->at_barrier == block->living)
        barrier_release(block);
}

void gvgen_reach_end(void)
{
    warp_of(worker.thread)->ran_out |= lane_bit(worker.thread);
    if (!worker.block->ran_out)
        worker.block->ran_out = worker.thread;
}

void gvgen_next_thread(void)
{
    Block *block = worker.block;
    if (block->is_plain && next_row())
        return;
    if (GVGEN_CHECKED && race_has_open_question)
        race_settle();
    if (!block->is_plain)
        end_thread(block);
    if (block->is_plain || !block->living) {
        worker.block = NULL;
        drop_block(block);
        spin_has_progress = true;
        __atomic_store_n(&worker.blocks_done, worker.blocks_done + 1, __ATOMIC_RELAXED);
        next_block();
        if (worker.block->is_plain)
            return;
    }
    Thread *next = activate_next();
    if (!next->stack) {
        next->stack = worker.stack;
        return;
    }
    stack_give(worker.stack);
    worker.stack = next->stack;
    void *unused;
    fiber_switch(&unused, next->fiber, (int)worker.block->last_votes);
}

_Noreturn void schedule_run(void)
{
    const unsigned *grid = launch.configuration.grid, *block = launch.configuration.block;
    gridDim = (dim3){grid[0], grid[1], grid[2]};
    blockDim = (dim3){block[0], block[1], block[2]};
    worker.next_block = worker.end_block = 0;
    worker.stack = NULL;
    next_block();
    worker.stack = stack_take();
    if (!worker.block->is_plain)
        activate_next()->stack = worker.stack;
    void *unused;
    fiber_switch(&unused, fiber_new(worker.stack, start_fiber), 0);
    abort();
}

void schedule_clear(void)
{
    race_has_open_question = false;
    if (!worker.block && !first_parked) {
        if (worker.stack)
            stack_give(worker.stack);
        return;
    }
    if (worker.block)
        drop_block(worker.block);
    worker.block = NULL;
    while (first_parked) {
        Block *block = first_parked;
        first_parked = block->next;
        free(block->saved);
        drop_block(block);
    }
    stack_give_all();
}
