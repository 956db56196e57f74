#ifndef GVGEN_API_STREAMS_H
#define GVGEN_API_STREAMS_H

#include "call.h"

/* NULL if the call has failed. It needs the device. */
Stream *need_stream(Call *call, cudaStream_t handle);
/* For a launch, whose report is the runtime's: NULL if there is no such stream, with no note. */
Stream *stream_of_handle(cudaStream_t handle);
/* The host waits, and the call fails if a kernel has faulted. */
cudaError_t wait_for_stream(Call *call, Stream *stream);
void streams_reset(void);

#endif
