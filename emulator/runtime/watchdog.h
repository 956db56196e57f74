/* A thread that looks at the workers ten times a second, for endless loops and to show progress. */
#ifndef GVGEN_EMULATOR_WATCHDOG_H
#define GVGEN_EMULATOR_WATCHDOG_H

#include <signal.h>
#include <stdint.h>

#define WATCHDOG_SIGNAL (SIGRTMAX - 3)

/* In a checked run, changes with every store, atomic and look at the time. */
extern _Thread_local uint64_t watchdog_activity;

void watchdog_enter(void);
void watchdog_leave(void);

#endif
