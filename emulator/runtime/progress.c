/* The line is written after the cursor, which is then put back, and it is erased whenever the
 * host's code goes on. So it never mixes with what the program prints. */
#include "runtime/progress.h"

#include <pthread.h>
#include <time.h>
#include <unistd.h>

#include "runtime/report.h"
#include "runtime/worker.h"

#define SECONDS_TO_SHOW 1.0
/* Launches that are shorter would spend their time on the terminal. */
#define SECONDS_TO_REDRAW 0.001

static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static bool is_running, is_shown;
static double began, total, last_length;

static double seconds_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void progress_tick(void)
{
    pthread_mutex_lock(&mutex);
    if (is_running && total + seconds_now() - began > SECONDS_TO_SHOW && isatty(STDERR_FILENO)) {
        uint64_t started = __atomic_load_n(&launch.next_block, __ATOMIC_RELAXED);
        if (started > launch.block_count)
            started = launch.block_count;
        dprintf(STDERR_FILENO, "\0337\033[Klaunch %llu, %.24s: block %llu of %llu\0338",
                (unsigned long long)journal->launches, launch.kernel.name,
                (unsigned long long)started, (unsigned long long)launch.block_count);
        is_shown = true;
    }
    pthread_mutex_unlock(&mutex);
}

void progress_begin(void)
{
    pthread_mutex_lock(&mutex);
    is_running = true;
    began = seconds_now();
    if (last_length > SECONDS_TO_REDRAW)
        progress_tick();
    pthread_mutex_unlock(&mutex);
}

void progress_hide(void)
{
    pthread_mutex_lock(&mutex);
    if (is_shown)
        dprintf(STDERR_FILENO, "\033[K");
    is_shown = false;
    pthread_mutex_unlock(&mutex);
}

void progress_end(void)
{
    pthread_mutex_lock(&mutex);
    is_running = false;
    last_length = seconds_now() - began;
    total += last_length;
    progress_hide();
    pthread_mutex_unlock(&mutex);
}
