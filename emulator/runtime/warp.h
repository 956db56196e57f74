/* What the scheduler asks of the warp functions. */
#ifndef GVGEN_EMULATOR_WARP_H
#define GVGEN_EMULATOR_WARP_H

#include "runtime/worker.h"

/* The others may have been waiting for that lane alone. */
void warp_lane_ended(Warp *warp);
/* Waits until no lane of the warp can run, and goes on with those that came to the same call. */
void warp_gather(uintptr_t caller);
/* No lane can run, so some that gather go on. */
void warp_converge(Warp *warp);
/* No thread can run or spins. Reports a warp function that waits in vain, and lets it go on. */
void warp_break_deadlock(void);

#endif
