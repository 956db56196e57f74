#ifndef GVGEN_API_COPIES_H
#define GVGEN_API_COPIES_H

#include "call.h"

/* The form of a copy or a fill: a call whose name ends in Async, or the plain one. */
typedef struct {
    bool is_async;
    cudaStream_t stream;
} Form;

#define PLAIN ((Form){false, NULL})
#define ASYNC(stream) ((Form){true, stream})

cudaError_t copy_range(Call *call, void *to, const void *from, size_t size,
                       enum cudaMemcpyKind kind, Form form);

#endif
