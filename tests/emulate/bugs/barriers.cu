#include "twin.cuh"

__global__ void under_condition(int *data, bool bug)
{
    if (threadIdx.x < 16 || !bug) {
        data[threadIdx.x] = 1;
        __syncthreads(); // finds divergent-barrier
    }
}

// An optimiser could make one barrier of these two.
__global__ void in_each_branch(int *data, bool bug)
{
    if (threadIdx.x % 2 && bug) {
        data[threadIdx.x] = 1;
        __syncthreads(); // finds divergent-barrier
    } else {
        data[threadIdx.x] = 2;
        __syncthreads(); // finds divergent-barrier
    }
}

__global__ void uneven_rounds(int n)
{
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        __syncthreads(); // finds divergent-barrier
}

// An optimiser could make two barriers of this one.
__global__ void between_branches(int *data)
{
    bool is_odd = threadIdx.x % 2;
    if (is_odd)
        data[threadIdx.x] = 3;
    __syncthreads();
    if (is_odd)
        data[threadIdx.x - 1] = 4;
}

__global__ void returns_early(int *count, unsigned n)
{
    if (threadIdx.x >= n)
        return;
    int voters = __syncthreads_count(1);
    if (threadIdx.x == 0)
        *count = voters;
}

__global__ void outside_mask(int *data, bool bug)
{
    data[threadIdx.x] = __any_sync(bug ? 0xffff : all_lanes, 1); // finds bad-mask
}

__global__ void half_a_warp(int *data, bool bug)
{
    unsigned mask = __ballot_sync(all_lanes, threadIdx.x < 16);
    if (threadIdx.x < 16)
        __syncwarp(bug ? all_lanes : mask); // finds bad-mask
    __syncthreads();
    data[threadIdx.x] = 1;
}

__global__ void absent_source(int *data, int lane)
{
    if (threadIdx.x < 16)
        data[threadIdx.x] = __shfl_sync(0xffff, threadIdx.x, lane); // finds bad-mask
}

int main(int argc, char **)
{
    bool bug = argc > 1;
    int *data = filled(64, 0);
    under_condition<<<1, 64>>>(data, bug);
    in_each_branch<<<1, 64>>>(data, bug);
    uneven_rounds<<<1, 64>>>(bug ? 100 : 128);
    between_branches<<<1, 64>>>(data);
    returns_early<<<1, 64>>>(data + 32, 40);
    outside_mask<<<1, 32>>>(data, bug);
    half_a_warp<<<1, 32>>>(data, bug);
    absent_source<<<1, 32>>>(data, bug ? 20 : 10);
    finish(bug);
    EXPECT(data[0] == 10 && data[31] == 1 && data[32] == 40 && data[62] == 4);
}
