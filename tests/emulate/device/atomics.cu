// Every atomic, for each of its types: what it returns and leaves, and then under contention.
#include "table.cuh"

enum { COUNT = 6 };
__device__ long long befores[COUNT] = {0, 5, -1, 7, -0x100000003, 0x7fffffff};
__device__ long long values[COUNT] = {5, 5, 3, -2, 0x200000001, 1};
__device__ double reals[COUNT] = {0.1, -0.0, 1e-40, 16777216, INFINITY, NAN};
__device__ unsigned long long cells[COUNT];

#define TRY(SHOW, Type, name, ...)                                                                 \
    {                                                                                              \
        Type *cell = (Type *)memory;                                                               \
        *cell = (Type)before;                                                                      \
        Type old = name(cell, __VA_ARGS__);                                                        \
        SHOW((name, Type), old == (Type)before || old != old ? *cell : 99);                        \
    }
#define WHOLE(label, result) record(__COUNTER__, #label, HEXADECIMAL, (long long)(result), 0)
#define FRACTION(label, result) record(__COUNTER__, #label, EVERY_BIT, 0, result)
#define WORDS(name, ...)                                                                           \
    TRY(WHOLE, int, name, __VA_ARGS__)                                                             \
    TRY(WHOLE, unsigned, name, __VA_ARGS__)
#define THREE(name, ...)                                                                           \
    WORDS(name, __VA_ARGS__)                                                                       \
    TRY(WHOLE, unsigned long long, name, __VA_ARGS__)
#define FOUR(name, ...)                                                                            \
    THREE(name, __VA_ARGS__)                                                                       \
    TRY(WHOLE, long long, name, __VA_ARGS__)

__global__ void integers()
{
    void *memory = &cells[threadIdx.x];
    long long before = befores[threadIdx.x];
    long long value = values[threadIdx.x];
    THREE(atomicAdd, value)
    WORDS(atomicSub, value)
    THREE(atomicExch, value)
    FOUR(atomicMin, value)
    FOUR(atomicMax, value)
    FOUR(atomicAnd, value)
    FOUR(atomicOr, value)
    FOUR(atomicXor, value)
    THREE(atomicCAS, value, 42)
    TRY(WHOLE, unsigned short, atomicCAS, value, 42)
    TRY(WHOLE, unsigned, atomicInc, value)
    TRY(WHOLE, unsigned, atomicDec, value)
    TRY(WHOLE, int, atomicAdd_block, value)
    TRY(WHOLE, int, atomicSub_system, value)
    TRY(WHOLE, long long, atomicMin_block, value)
    TRY(WHOLE, unsigned, atomicInc_system, value)
    TRY(WHOLE, unsigned long long, atomicCAS_system, value, 42)
}

__global__ void fractions()
{
    void *memory = &cells[threadIdx.x];
    double before = reals[threadIdx.x];
    TRY(FRACTION, float, atomicAdd, 1)
    TRY(FRACTION, float, atomicAdd_block, -0.3f)
    TRY(FRACTION, double, atomicAdd, before)
    TRY(FRACTION, double, atomicAdd_system, 1)
    TRY(FRACTION, float, atomicExch, -2.5f)
}

struct Totals {
    int sum, least, lock, guarded;
    unsigned ring;
    float real;
    unsigned short neighbours[2];
};
__device__ Totals totals;

__global__ void contend()
{
    __shared__ double shared_sum;
    int t = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    if (threadIdx.x == 0)
        shared_sum = 0;
    __syncthreads();
    atomicAdd_block(&shared_sum, t);
    atomicAdd(&totals.sum, t);
    atomicMin(&totals.least, 40 - t);
    atomicInc(&totals.ring, 16);
    atomicAdd(&totals.real, 0.25f);
    unsigned short seen = 0;
    unsigned short expected;
    do {
        expected = seen;
        seen = atomicCAS(&totals.neighbours[t % 2], expected, (unsigned short)(expected + 1));
    } while (seen != expected);

    while (atomicCAS(&totals.lock, 0, 1) != 0)
        __nanosleep(20);
    __threadfence();
    totals.guarded += 2;
    __threadfence();
    atomicExch(&totals.lock, 0);

    __syncthreads();
    if (threadIdx.x == 0)
        REAL(shared_sum);
}

__global__ void show_totals()
{
    INTEGER(totals.sum);
    INTEGER(totals.least);
    INTEGER(totals.ring);
    REAL(totals.real);
    INTEGER(totals.neighbours[0] * 1000 + totals.neighbours[1]);
    INTEGER(totals.guarded);
}

int main()
{
    integers<<<1, COUNT>>>();
    fractions<<<1, COUNT>>>();
    contend<<<3, 45>>>();
    show_totals<<<1, 1>>>();
    return print_table();
}
