/* A worker that has finished no block since the last look gets a signal. If its registers and stack
 * are then just as at an earlier look, and nothing was stored in between, the loop is proved
 * endless. Any other is given up on when the block has had its share of the processor's time. */
#include "runtime/watchdog.h"

#include <pthread.h>
#include <time.h>

#include "runtime/crash.h"
#include "runtime/progress.h"
#include "runtime/report.h"
#include "runtime/spin.h"

enum { LOOK_NANOSECONDS = 100 * 1000 * 1000, REMEMBERED = 64 };

typedef struct Watch {
    pthread_t thread;
    const Worker *worker;
    uint64_t blocks_seen;
    struct Watch *next;
} Watch;

typedef struct {
    uint64_t blocks_done, activity, states[REMEMBERED];
    size_t state_count;
    double since;
} Looks;

_Thread_local uint64_t watchdog_activity;
static _Thread_local Watch watch;
static _Thread_local Looks looks;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static Watch *watches;

static double processor_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* The signal's frame, with the registers, is on the fiber's stack. */
static bool state_repeats(const char *context)
{
    if (context < worker.stack->bottom || context >= worker.stack->top)
        return false;
    if (looks.activity != watchdog_activity)
        looks.state_count = 0;
    looks.activity = watchdog_activity;
    uint64_t state = spin_hash_stack(context) + worker.thread->rank;
    for (size_t i = 0; i < looks.state_count && i < REMEMBERED; i++)
        if (looks.states[i] == state)
            return true;
    looks.states[looks.state_count++ % REMEMBERED] = state;
    return false;
}

static _Noreturn void report_loop(bool is_proved)
{
    JournalEntry *entry = report_open("hang", crash_caller(), 0);
    if (entry && is_proved) {
        SAY(entry->title, "endless loop");
        SAY(entry->place.text, "%s goes round here, and nothing changes", who_runs().text);
        SAY(entry->fix, "check the loop's condition and step. A flag that another thread sets must "
                        "be volatile or read with an atomic, or it is read only once.");
    } else if (entry) {
        SAY(entry->title, "block that did not finish in %g s", journal->patience);
        SAY(entry->place.text, "%s was here when it was stopped", who_runs().text);
        SAY(entry->fix, "check the conditions of the loops around this line. If the block is only "
                        "slow, give it longer with --timeout=SECONDS.");
    }
    report_and_exit();
}

static void look(int number, siginfo_t *details, void *context)
{
    (void)number, (void)details;
    if (!core_in_kernel())
        return;
    if (looks.since == 0 || looks.blocks_done != worker.blocks_done)
        looks = (Looks){worker.blocks_done, .since = processor_seconds()};
    if (GVGEN_CHECKED && worker.stack && state_repeats(context))
        report_loop(true);
    if (journal->patience > 0 && processor_seconds() - looks.since > journal->patience)
        report_loop(false);
}

static void *run(void *unused)
{
    for (;;) {
        nanosleep(&(struct timespec){0, LOOK_NANOSECONDS}, NULL);
        progress_tick();
        pthread_mutex_lock(&mutex);
        for (Watch *each = watches; each; each = each->next) {
            uint64_t done = __atomic_load_n(&each->worker->blocks_done, __ATOMIC_RELAXED);
            if (done == each->blocks_seen)
                pthread_kill(each->thread, WATCHDOG_SIGNAL);
            each->blocks_seen = done;
        }
        pthread_mutex_unlock(&mutex);
    }
    return unused;
}

static void start(void)
{
    struct sigaction action = {.sa_sigaction = look, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigaction(WATCHDOG_SIGNAL, &action, NULL);
    sigset_t all, usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    pthread_t thread;
    pthread_create(&thread, NULL, run, NULL);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
}

void watchdog_enter(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
    looks.since = 0;
    pthread_mutex_lock(&mutex);
    watch = (Watch){pthread_self(), &worker, UINT64_MAX, watches};
    watches = &watch;
    pthread_mutex_unlock(&mutex);
}

void watchdog_leave(void)
{
    pthread_mutex_lock(&mutex);
    Watch **link = &watches;
    while (*link != &watch)
        link = &(*link)->next;
    *link = watch.next;
    pthread_mutex_unlock(&mutex);
}
