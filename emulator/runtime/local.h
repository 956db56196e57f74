/* The local arrays that a thread uses through pointers, in a checked run. */
#ifndef GVGEN_EMULATOR_LOCAL_H
#define GVGEN_EMULATOR_LOCAL_H

#include "runtime/access.h"

/* For a use of the thread's own stack. Stops the kernel if it is just outside such an array. */
void local_check(const Use *use);

#endif
