// A warp's lanes print in step, but never against an order that the kernel has set up.
#include <stdio.h>

__global__ void two_lines()
{
    printf("%d starts\n", threadIdx.x);
    printf("%d ends\n", threadIdx.x);
}

__device__ void show(int value)
{
    printf(" %d", value);
}

__global__ void table(int rows)
{
    for (int row = 0; row < rows; row++) {
        if (threadIdx.x == 0)
            printf("row %d:", row);
        show(10 * row + threadIdx.x);
        if (threadIdx.x == 0)
            printf("\n");
    }
}

__global__ void uneven_rounds()
{
    for (int i = threadIdx.x; i < 7; i += blockDim.x)
        show(i);
    if (threadIdx.x == 0)
        printf("\n");
}

__global__ void take_turns(bool is_for_warp)
{
    for (int turn = blockDim.x - 1; turn >= 0; turn--) {
        if (threadIdx.x == turn)
            printf("turn of %d\n", turn);
        if (is_for_warp)
            __syncwarp();
        else
            __syncthreads();
    }
}

__device__ unsigned next_ticket;

__global__ void hold_a_lock()
{
    while (atomicAdd(&next_ticket, 0) != threadIdx.x) {
    }
    printf("%d enters\n", threadIdx.x);
    printf("%d leaves\n", threadIdx.x);
    atomicAdd(&next_ticket, 1);
}

int main()
{
    two_lines<<<1, 3>>>();
    two_lines<<<1, dim3(2, 2)>>>();
    table<<<1, 5>>>(3);
    uneven_rounds<<<1, 3>>>();
    take_turns<<<1, 3>>>(false);
    take_turns<<<1, 3>>>(true);
    hold_a_lock<<<1, 3>>>();
    return cudaDeviceSynchronize();
}
