#include "errors.h"

#include "call.h"

_Thread_local cudaError_t last_error;
cudaError_t sticky_error;

void error_stick(int error)
{
    if (!sticky_error)
        sticky_error = (cudaError_t)error;
}

cudaError_t cudaPeekAtLastError(void)
{
    ENTER(call);
    report_error_fetched();
    return last_error;
}

cudaError_t cudaGetLastError(void)
{
    ENTER(call);
    report_error_fetched();
    cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}
