/* The frame around each function of the API. A function opens with ENTER, states what it needs,
 * and returns call.error. The first failure wins: after it the need_ functions and GIVE do nothing,
 * so that a row of checks takes one test at its end. */
#ifndef GVGEN_API_CALL_H
#define GVGEN_API_CALL_H

#include "cuda_runtime_api.h"
#include "runtime/core.h"

typedef struct {
    const char *name;
    uintptr_t caller;
    cudaError_t error;
} Call;

/* Declares `call`, and holds the lock until the function returns. */
#define ENTER(call)                                                                                \
    Call call __attribute__((cleanup(call_leave), unused)) = call_enter(__func__, CALLER)
Call call_enter(const char *name, uintptr_t caller);
void call_leave(Call *call);

/* Sets the call's error and the thread's last error, and makes a note of the cause. Like the rest
 * of these, it returns call->error. */
cudaError_t call_fail(Call *call, cudaError_t error, const char *cause, ...) PRINTF(3, 4);
/* For a failure that has had its note. */
cudaError_t call_fail_quietly(Call *call, cudaError_t error);

/* Stores a result where the program asked for it. */
#define GIVE(call, place, value)                                                                   \
    call_give(call, place, (__typeof__(*(place))[]){value}, sizeof(__typeof__(*(place))))
cudaError_t call_give(Call *call, void *place, const void *result, size_t size);

cudaError_t need_place(Call *call, const void *place);
cudaError_t need_flags(Call *call, unsigned flags, unsigned known);
cudaError_t need_device_number(Call *call, int device);
/* Fails once a kernel has faulted, and within a stream's host function. Call it after a wait too,
 * which is when the host learns of a fault. */
cudaError_t need_device(Call *call);

extern _Thread_local bool in_host_function;

#endif
