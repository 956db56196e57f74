// A barrier for the whole grid, in a cooperative launch.
#include "table.cuh"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__device__ int values[120];

__global__ void rotate(int rounds)
{
    __shared__ int kept;
    cg::grid_group grid = cg::this_grid();
    int t = (int)grid.thread_rank();
    if (threadIdx.x == 0)
        kept = t;
    int value = t;
    for (int round = 0; round < rounds; round++) {
        values[t] = value;
        grid.sync();
        value += values[(t + 47) % grid.size()];
        cg::sync(grid);
    }
    INTEGER(grid.is_valid());
    INTEGER(value);
    INTEGER(kept);
}

int main()
{
    int rounds = 3;
    void *arguments[] = {&rounds};
    cudaLaunchCooperativeKernel(rotate, dim3(3), dim3(40), arguments);
    return print_table();
}
