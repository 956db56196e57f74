/* The runtime's own view of streams. core.h has the rest. */
#ifndef GVGEN_EMULATOR_STREAM_H
#define GVGEN_EMULATOR_STREAM_H

#include "runtime/shadow.h"

/* A kernel, copy or fill that the host has not waited for. */
typedef struct {
    uint64_t serial;
    Clock first, last;
    const char *kernel; /* NULL for a copy or fill */
    uintptr_t caller;
} Work;

/* A kernel's fault, until the host waits and learns of it; or 0. */
extern int pending_fault;

/* Returns the clock at which the work starts. */
Clock work_begin(Stream *stream, const char *kernel, uintptr_t caller);
void work_end(Stream *stream);
/* The work of that time, if it could still be running for the stream, or with NULL for the host. */
const Work *work_unfinished(Clock clock, const Stream *stream);
/* All work before this time has finished, for the stream or the host. 0 if all has. */
Clock work_oldest_unfinished(const Stream *stream);
bool stream_has_company(void);

#endif
