// The ways in which programs spell launches, kernels and CUDA's variables. Built with other.cu.
#include <assert.h>
#include <stdio.h>

#include <vector>

#include "other.cuh"

#define LAUNCH(kernel, ...) kernel<<<1, 2>>>(__VA_ARGS__)
#define KERNEL(name) extern "C" __global__ void __launch_bounds__(64, 2) name

__managed__ int results[16];
__device__ int same_name = 1;
static __constant__ struct Scale {
    int factor;
} scale = {3};

namespace lab
{
template <class T, int count> __global__ void sum(T *out)
{
    __shared__ T parts[count], *first;
    parts[threadIdx.x] = threadIdx.x + 1;
    if (threadIdx.x == 0)
        first = parts;
    __syncthreads();
    atomicAdd(out, first[count - 1 - threadIdx.x]);
}
} // namespace lab

__global__ void overloaded(int *out, float)
{
    *out = 1;
}

__global__ void overloaded(int *out, const char *text = nullptr)
{
    *out = text ? 2 : 3;
}

KERNEL(changes_argument)(int *__restrict__ out, int n)
{
    n += threadIdx.x;
    atomicAdd(out, n * scale.factor);
}

__global__ void every_index(int *out)
{
    unsigned thread = threadIdx.x + 10 * threadIdx.y + 100 * threadIdx.z;
    atomicMax(out, 1000 * (blockIdx.x + 10 * blockIdx.y + 100 * blockIdx.z) + thread);
}

template <class T> struct Dynamic {
    __device__ operator T *()
    {
        extern __shared__ __align__(8) unsigned char bytes[];
        return reinterpret_cast<T *>(bytes);
    }
};

template <class Function> __global__ void apply(int *out, Function function)
{
    double *room = Dynamic<double>();
    room[0] = function(4);
    *out = (int)room[0];
}

__host__ __device__ int side()
{
#ifdef __CUDA_ARCH__
    return 1;
#else
    return 2;
#endif
}

struct Shape {
    __device__ virtual int corners() const = 0;
};

struct Square : Shape {
    __device__ int corners() const override
    {
        return 4;
    }
};

__global__ void mixed(int *out)
{
    static const int digits[] = {5, 6, 7};
    Square square;
    const Shape &shape = square;
    int *made = new int(shape.corners());
    assert(*made == 4);
    out[0] = side();
    out[1] = twice(*made) + digits[threadIdx.x + 1] + same_name + from_other;
    delete made;
    printf("%s in %s\n", "k<<<1, 1>>>() is text", __func__);
}

// The lanes that only receive leave `first` unset.
__device__ int take_place(int *count)
{
    unsigned active = __activemask(), lane = threadIdx.x % 32;
    unsigned leader = __ffs(active) - 1;
    int first;
    if (lane == leader)
        first = atomicAdd(count, __popc(active));
    return __shfl_sync(active, first, leader) + __popc(active & ((1u << lane) - 1));
}

template <class... Counts> __global__ void split(int (&places)[2][64], Counts &...counts)
{
    int *each[] = {&counts...};
    if (threadIdx.x % 3)
        places[0][take_place(each[0])] = 1;
    else
        places[1][take_place(each[1])] = 1;
}

__managed__ int places[2][64];

// nvcc only warns that this lacks a `return`.
__device__ int store(int *out, int value)
{
    *out = value;
}

__global__ void stores(int *out)
{
    store(out, 6);
    *out += 1;
}

static int launches_too()
{
    overloaded<<<1, 1>>>(results + 9);
    return 5;
}

int main()
{
    std::vector<std::vector<std::vector<int>>> nested(1);
    int offset = 30;
    void (*pointers[])(int *) = {every_index, lab::sum<int, 2>};
    lab::sum<int, 4><<<1, (8 >> 1)>>>(results);
    overloaded<<<1, 1>>>(results + 1, 1.0f);
    if (nested.size() == 1)
        LAUNCH(changes_argument, results + 2, launches_too());
    else
        overloaded<<<1, 1>>>(results + 2);
    every_index<<<dim3(2, 3, 4), {5, 6, 7}, 0, 0>>>(results + 3);
    pointers[1]<<<1, 2>>>(results + 4);
    // clang-format off
    apply << <1, 1, sizeof(double) >> > (results + 5, [=] __device__(int x) { return x + offset; });
    // clang-format on
    mixed<<<1, 1>>>(results + 6);
    read_other(results + 8);
    split<<<1, 64>>>(places, results[10], results[11]);
    stores<<<1, 1>>>(results + 12);
    cudaError_t error = cudaDeviceSynchronize();
    for (int i = 0; i < 13; i++)
        printf("%d ", results[i]);
    printf("%d %s\n", side(), cudaGetErrorName(error));
}
