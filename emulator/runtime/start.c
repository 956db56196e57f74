/* The runtime's start and end, and the lock that lets host threads take turns with the device. */
#include <pthread.h>

#include "runtime/crash.h"
#include "runtime/print.h"
#include "runtime/region.h"
#include "runtime/report.h"
#include "runtime/worker.h"

static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

/* Before the program's own constructors, and its end after their destructors. */
__attribute__((constructor(101))) static void start(void)
{
    report_start();
    region_start();
    crash_start();
}

__attribute__((destructor(101))) static void end(void)
{
    if (core_in_kernel() || pthread_mutex_trylock(&mutex) != 0)
        return;
    print_leftovers();
    region_note_leaks();
    pthread_mutex_unlock(&mutex);
}

void core_lock(void)
{
    pthread_mutex_lock(&mutex);
}

void core_unlock(void)
{
    pthread_mutex_unlock(&mutex);
}

bool core_in_kernel(void)
{
    return worker.block != NULL;
}
