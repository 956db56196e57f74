/* Signals from faults. One in a kernel ends the kernel, as on a GPU; one in host code, the program.
 */
#ifndef GVGEN_EMULATOR_CRASH_H
#define GVGEN_EMULATOR_CRASH_H

#include <signal.h>
#include <stdint.h>

void crash_start(void);
/* Gives this thread a stack for the handler, which a stack overflow needs. */
void crash_prepare_thread(void);
void crash_remove_signals(sigset_t *set);
/* For a signal's handler: the instruction that was interrupted, as if it were a caller. */
uintptr_t crash_caller(void);

#endif
