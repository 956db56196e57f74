#include "runtime/race_report.h"

#include <string.h>

#include "runtime/bounds.h"
#include "runtime/region.h"
#include "runtime/report.h"

typedef struct {
    JournalEntry *entry;
    const char *address;
    size_t size;
    char old[16];
} Question;

bool race_has_open_question;
static Question question;

void race_settle(void)
{
    race_has_open_question = false;
    if (memcmp(question.address, question.old, question.size) != 0)
        return;
    JournalEntry *entry = question.entry;
    size_t length = strlen(entry->other.text);
    report_format(entry->other.text + length, sizeof entry->other.text - length,
                  " (the values were equal, which is still a race)");
    SAY(entry->fix, "let one thread do this write, or use an atomic such as atomicExch.");
}

static void ask_if_equal(JournalEntry *entry, const Use *use)
{
    if (use->size > sizeof question.old)
        return;
    question = (Question){entry, use->address, use->size, {0}};
    memcpy(question.old, use->address, use->size);
    race_has_open_question = true;
    access_close_windows(); /* so that the next access comes to race_settle */
}

static const char *race_fix(Access now, Access earlier, bool is_same_block)
{
    if (now & earlier & ACCESS_ATOMIC)
        return "an atomic that ends in _block holds within one block. Use the plain one.";
    if ((now | earlier) & ACCESS_ATOMIC && is_same_block)
        return "put __syncthreads() between the plain access and the atomics, or make both atomic.";
    if ((now | earlier) & ACCESS_ATOMIC)
        return "blocks cannot wait for each other. Make both accesses atomic, or move the plain "
               "one to a kernel or a cudaMemset of its own.";
    if (!is_same_block)
        return "blocks run in any order, and __syncthreads() does not reach across them. Give each "
               "thread its own element, write to a second array, use atomics, or split the kernel "
               "in two.";
    if (now & earlier & ACCESS_WRITE)
        return "give each thread its own element, or use an atomic such as atomicAdd. If these are "
               "two steps, put __syncthreads() between them.";
    if (now & earlier & ACCESS_VOLATILE)
        return "the threads of a warp do not run in step, even with volatile. Put __syncwarp() "
               "between each read and write, or use __shfl_down_sync. If threads update one value, "
               "use an atomic such as atomicAdd.";
    return "put __syncthreads() between the write and the read. A loop needs another after the "
           "read, before the next round writes. If threads update one value, as in x += 1, use an "
           "atomic such as atomicAdd.";
}

static const char *grid_advice(const Region *region, bool is_same_block)
{
    if (!is_same_block || region->space == SPACE_SHARED || launch.block_count == 1)
        return "";
    return " No barrier holds back other blocks, so if they use it too, write to a second array.";
}

static const char *signal_advice(Access now, Access earlier)
{
    if (!order_has_signals || (now | earlier) & (ACCESS_ATOMIC | ACCESS_VOLATILE))
        return "";
    return " If a lock, flag or counter guards this, call __threadfence() just before it hands "
           "over.";
}

static bool may_be_waiting(Access access, Access other)
{
    Access kind = access & (ACCESS_WRITE | ACCESS_VOLATILE | ACCESS_ATOMIC);
    return kind == ACCESS_VOLATILE && other & ACCESS_VOLATILE;
}

void race_report(const Region *region, const Use *use, Access earlier)
{
    uintptr_t other = earlier & ACCESS_CALLER;
    JournalEntry *entry = report_open("race", use->caller, other);
    if (!entry)
        return;
    /* That read came too early only because of the order in which the threads ran. */
    if (!(earlier & ACCESS_WRITE) || earlier & ACCESS_ATOMIC)
        report_excuse("uninitialized", other);
    uint64_t block = order_block_at(access_clock(earlier));
    bool is_same_block = block == worker.block->number;
    SAY(entry->title, "race in %s", region_space_name(region));
    SAY(entry->place.text, "%s %s %s", who_runs().text, access_verb(use->flags),
        bounds_element(region, use).text);
    SAY(entry->other.text, "%s %s it, with %s", who_is(access_rank(earlier), block).text,
        access_verb(earlier),
        is_same_block ? "no barrier between them" : "nothing to put them in order");
    SAY(entry->fix, "%s%s%s", race_fix(use->flags, earlier, is_same_block),
        grid_advice(region, is_same_block), signal_advice(use->flags, earlier));
    entry->place.may_be_waiting = may_be_waiting(use->flags, earlier);
    entry->other.may_be_waiting = may_be_waiting(earlier, use->flags);
    if (use->flags & earlier & ACCESS_WRITE && !((use->flags | earlier) & ACCESS_ATOMIC))
        ask_if_equal(entry, use);
}

uintptr_t race_place_in_work(Access earlier, const Work *work)
{
    return work->kernel ? earlier & ACCESS_CALLER : work->caller;
}

Who race_who_in_work(Access earlier, const Work *work)
{
    Who who;
    if (work->kernel)
        SAY(who.text, "kernel %s %s it", work->kernel, access_verb(earlier));
    else
        SAY(who.text, "this call %s it", access_verb(earlier));
    return who;
}

void race_report_streams(const Region *region, uintptr_t caller, bool writes, Access earlier,
                         const Work *work)
{
    JournalEntry *entry = report_open("race", caller, race_place_in_work(earlier, work));
    if (!entry)
        return;
    Who who = core_in_kernel() ? who_runs() : (Who){"this call"};
    SAY(entry->title, "race between streams in %s", region_space_name(region));
    SAY(entry->place.text, "%s %s %s", who.text, writes ? "writes" : "reads", region_name(region));
    SAY(entry->other.text, "%s, in another stream, and may not have finished",
        race_who_in_work(earlier, work).text);
    SAY(entry->fix, "put both in one stream, or make the later stream wait, with cudaEventRecord "
                    "and cudaStreamWaitEvent.");
}
