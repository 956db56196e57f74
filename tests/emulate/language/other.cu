#include "other.cuh"

__device__ int from_other = 100;
static __device__ int same_name = 2;

__device__ int twice(int x)
{
    return 2 * x;
}

static __global__ void read_own(int *out)
{
    *out = same_name;
}

void read_other(int *out)
{
    read_own<<<1, 1>>>(out);
}
