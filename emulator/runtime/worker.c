/* The host thread that launches is a worker too. The others join in when they wake, if any blocks
 * are left, so a short kernel never waits for them. */
#include "runtime/worker.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>

#include "runtime/crash.h"
#include "runtime/print.h"
#include "runtime/report.h"
#include "runtime/schedule.h"
#include "runtime/spin.h"
#include "runtime/watchdog.h"

enum { MOST_BLOCKS_AT_ONCE = 64, TRIES_BEFORE_SLEEP = 2000 };

Launch launch;
_Thread_local Worker worker;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER, kernel_mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t opened = PTHREAD_COND_INITIALIZER, emptied = PTHREAD_COND_INITIALIZER;
static uint64_t open_launch; /* its number; 0 once no more may join */
static unsigned joined;

void workers_lock(void)
{
    pthread_mutex_lock(core_in_kernel() ? &kernel_mutex : &mutex);
}

void workers_unlock(void)
{
    pthread_mutex_unlock(core_in_kernel() ? &kernel_mutex : &mutex);
}

_Noreturn void worker_stop(int fault)
{
    int none = 0;
    __atomic_compare_exchange_n(&launch.fault, &none, fault, false, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
    siglongjmp(worker.home, 1);
}

static void work(void)
{
    crash_prepare_thread();
    watchdog_enter();
    spin_enter();
    if (!sigsetjmp(worker.home, 0))
        schedule_run();
    schedule_clear();
    print_end_work();
    spin_leave();
    watchdog_leave();
}

static void *help(void *unused)
{
    uint64_t last = 0;
    pthread_mutex_lock(&mutex);
    for (;;) {
        while (!open_launch || open_launch == last)
            pthread_cond_wait(&opened, &mutex);
        last = open_launch;
        __atomic_fetch_add(&joined, 1, __ATOMIC_RELAXED);
        pthread_mutex_unlock(&mutex);
        work();
        pthread_mutex_lock(&mutex);
        if (!__atomic_sub_fetch(&joined, 1, __ATOMIC_RELEASE))
            pthread_cond_signal(&emptied);
    }
    return unused;
}

/* The program's own signals must go to its own threads. */
static unsigned start_helpers(void)
{
    cpu_set_t processors;
    if (sched_getaffinity(0, sizeof processors, &processors) != 0)
        return 0;
    sigset_t blocked, usual;
    sigfillset(&blocked);
    crash_remove_signals(&blocked);
    sigdelset(&blocked, WATCHDOG_SIGNAL);
    pthread_sigmask(SIG_SETMASK, &blocked, &usual);
    unsigned count = 0;
    for (int i = 1; i < CPU_COUNT(&processors); i++) {
        pthread_t thread;
        count += pthread_create(&thread, NULL, help, NULL) == 0;
    }
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return count;
}

static void wait_for_helpers(void)
{
    pthread_mutex_lock(&mutex);
    open_launch = 0;
    pthread_mutex_unlock(&mutex);
    for (int i = 0; i < TRIES_BEFORE_SLEEP && __atomic_load_n(&joined, __ATOMIC_ACQUIRE); i++)
        sched_yield();
    pthread_mutex_lock(&mutex);
    while (joined)
        pthread_cond_wait(&emptied, &mutex);
    pthread_mutex_unlock(&mutex);
}

void workers_run(void)
{
    static uint64_t launches;
    static unsigned helpers;
    launch.blocks_at_once = 1;
    if (GVGEN_CHECKED || launch.block_count == 1) {
        work();
        return;
    }
    if (!launches++)
        helpers = start_helpers();
    uint64_t share = launch.block_count / (helpers + 1) / 16 + 1;
    launch.blocks_at_once = share < MOST_BLOCKS_AT_ONCE ? share : MOST_BLOCKS_AT_ONCE;
    pthread_mutex_lock(&mutex);
    open_launch = launches;
    pthread_mutex_unlock(&mutex);
    pthread_cond_broadcast(&opened);
    work();
    wait_for_helpers();
}

Who who_at(uint3 thread, uint3 block)
{
    Who who;
    SAY(who.text, "thread (%u,%u,%u) of block (%u,%u,%u)", thread.x, thread.y, thread.z, block.x,
        block.y, block.z);
    return who;
}

Who who_runs(void)
{
    return who_at(threadIdx, blockIdx);
}

Who who_is(unsigned rank, uint64_t block_number)
{
    uint3 thread = schedule_index(rank, blockDim);
    if (block_number != worker.block->number)
        return who_at(thread, schedule_index(block_number, gridDim));
    Who who;
    SAY(who.text, "thread (%u,%u,%u) of the same block", thread.x, thread.y, thread.z);
    return who;
}
