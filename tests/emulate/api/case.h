// Each program here prints a line a case. NAME.expected is what it printed on an H200, built by
// nvcc 13.0 with -arch=sm_80. A case whose result depends on the card does not belong here. A first
// line of "// ignore: KIND,..." names the findings that a program causes on purpose.
#include <stdio.h>

static inline void show_call(const char *call, cudaError_t error)
{
    cudaError_t last = cudaGetLastError();
    printf("%s: %s", call, cudaGetErrorName(error));
    if (last != error)
        printf(", but the last error is %s", cudaGetErrorName(last));
    printf("\n");
    fflush(stdout);
}

static inline void show_value(const char *text, long long value)
{
    printf("%s = %lld\n", text, value);
    fflush(stdout);
}

#define CALL(...) show_call(#__VA_ARGS__, __VA_ARGS__)
#define VALUE(...) show_value(#__VA_ARGS__, (long long)(__VA_ARGS__))
#define LAUNCH(...)                                                                                \
    do {                                                                                           \
        __VA_ARGS__;                                                                               \
        show_call(#__VA_ARGS__, cudaPeekAtLastError());                                            \
    } while (0)
