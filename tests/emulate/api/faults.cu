// ignore: out-of-bounds,host-pointer,misaligned
// The error that each kind of fault gives. A fault lasts, so each has a process of its own.
#include <assert.h>
#include <sys/wait.h>
#include <unistd.h>

#include "case.h"

__global__ void store(char *bytes, size_t offset)
{
    *(int *)(bytes + offset) = 1;
}

__global__ void insist(int number)
{
    assert(number > 0);
}

__global__ void give_up()
{
    __trap();
}

static char *allocated()
{
    char *bytes;
    cudaMalloc(&bytes, 16);
    return bytes;
}

#define ALONE(...)                                                                                 \
    do {                                                                                           \
        if (fork() == 0) {                                                                         \
            LAUNCH(__VA_ARGS__);                                                                   \
            CALL(cudaDeviceSynchronize());                                                         \
            CALL(cudaFree(NULL));                                                                  \
            _exit(0);                                                                              \
        }                                                                                          \
        int status;                                                                                \
        wait(&status);                                                                             \
        VALUE(status);                                                                             \
    } while (0)

int main()
{
    ALONE(store<<<1, 1>>>(allocated(), 4));
    ALONE(store<<<1, 1>>>(allocated(), 2));
    ALONE(store<<<1, 1>>>(allocated(), (size_t)1 << 40));
    ALONE(store<<<1, 1>>>(nullptr, 0));
    ALONE(insist<<<1, 1>>>(1));
    ALONE(insist<<<1, 1>>>(0));
    ALONE(give_up<<<1, 1>>>());
}
