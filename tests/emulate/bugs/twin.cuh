// Each program here is correct CUDA that checks its own results. Given an argument, it makes the
// mistakes that `bug` guards. A comment that starts with "finds" marks each line that the emulator
// must then name, with the kind of finding; a race has two.
#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition)                                                                          \
    do {                                                                                           \
        if (!bug && !(condition)) {                                                                \
            printf("line %d: not so: %s\n", __LINE__, #condition);                                 \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

constexpr unsigned all_lanes = 0xffffffff;

template <class T> T *filled(size_t count, T value)
{
    T *array = nullptr;
    cudaMallocManaged(&array, count * sizeof(T));
    for (size_t i = 0; i < count; i++)
        array[i] = value;
    return array;
}

inline void finish(bool bug)
{
    cudaError_t error = cudaDeviceSynchronize();
    EXPECT(error == cudaSuccess);
}
