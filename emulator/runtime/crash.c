#include "runtime/crash.h"

#include <pthread.h>
#include <stdlib.h>
#include <unwind.h>

#include "runtime/progress.h"
#include "runtime/report.h"
#include "runtime/worker.h"

enum { HANDLER_STACK = 128 * 1024 };

static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
static pthread_key_t stack_key;
static _Thread_local bool is_handling;

static _Unwind_Reason_Code find_interrupted(struct _Unwind_Context *context, void *found)
{
    int is_interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &is_interrupted);
    if (!is_interrupted)
        return _URC_NO_REASON;
    *(uintptr_t *)found = address + 1;
    return _URC_END_OF_STACK;
}

uintptr_t crash_caller(void)
{
    uintptr_t caller = 0;
    _Unwind_Backtrace(find_interrupted, &caller);
    return caller;
}

static void report_kernel_crash(const siginfo_t *details)
{
    JournalEntry *entry = report_open("out-of-bounds", crash_caller(), 0);
    if (!entry)
        return;
    const Stack *stack = stack_near((uintptr_t)details->si_addr);
    if (stack && (char *)details->si_addr < stack->bottom) {
        SAY(entry->title, "stack overflow");
        SAY(entry->place.text, "%s has used up its local memory", who_runs().text);
        SAY(entry->fix, "end the recursion sooner, or move large arrays to global memory.");
        return;
    }
    SAY(entry->title, "crash");
    SAY(entry->place.text, "%s uses a bad address", who_runs().text);
    SAY(entry->fix, "%s",
        GVGEN_CHECKED ? "check the pointers and the indexes here, and any finding above."
                      : "run without --no-check to learn more.");
}

static void report_host_crash(int number)
{
    JournalEntry *entry = report_open("crash", crash_caller(), 0);
    if (!entry)
        return;
    SAY(entry->title, "the host's code crashed");
    if (number == SIGABRT) {
        SAY(entry->place.text, "it was aborted here");
    } else if (number == SIGFPE) {
        SAY(entry->place.text, "it divides an integer by zero");
    } else {
        SAY(entry->place.text, "it uses a bad address");
        SAY(entry->fix, "check the pointers and sizes here, and that each allocation succeeded.");
    }
}

/* A fault in here, as from a stack too damaged to follow, goes straight to the end. */
static void handle(int number, siginfo_t *details, void *context)
{
    (void)context;
    report_abandon_trace();
    bool is_first = !is_handling;
    is_handling = true;
    if (core_in_kernel() && number != SIGABRT) {
        if (is_first && number == SIGFPE)
            report_and_stop(crash_caller(), "an integer divided by zero",
                            "test the divisor first. A GPU goes on, with a meaningless result.");
        if (is_first)
            report_kernel_crash(details);
        is_handling = false;
        worker_stop(FAULT_ADDRESS);
    }
    if (is_first)
        report_host_crash(number);
    signal(number, SIG_DFL);
    if (is_first) {
        progress_hide();
        fflush(stdout);
    }
    raise(number);
}

static void drop_stack(void *memory)
{
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    free(memory);
}

void crash_prepare_thread(void)
{
    if (pthread_getspecific(stack_key))
        return;
    void *memory = must_have(malloc(HANDLER_STACK));
    pthread_setspecific(stack_key, memory);
    sigaltstack(&(stack_t){.ss_sp = memory, .ss_size = HANDLER_STACK}, NULL);
}

void crash_start(void)
{
    pthread_key_create(&stack_key, drop_stack);
    crash_prepare_thread();
    struct sigaction action = {.sa_sigaction = handle,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &action, NULL);
}

void crash_remove_signals(sigset_t *set)
{
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigdelset(set, signals[i]);
}
