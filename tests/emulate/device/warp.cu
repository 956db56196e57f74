// Barriers, shuffles, votes, matches and reductions, with widths, partial masks and partial warps.
#include "table.cuh"

const unsigned ALL = 0xffffffff;

__global__ void whole_warps()
{
    int t = (int)rank_in_block();
    int lane = t % warpSize;
    INTEGER(__shfl_sync(ALL, t, 5));
    INTEGER(__shfl_sync(ALL, t, 31 - lane));
    INTEGER(__shfl_sync(ALL, t, lane + 40));
    INTEGER(__shfl_sync(ALL, t, lane - 1));
    INTEGER(__shfl_sync(ALL, t, 11, 8));
    INTEGER(__shfl_sync(ALL, t, -3, 16));
    INTEGER(__shfl_sync(ALL, t, 3, 1));
    INTEGER(__shfl_up_sync(ALL, t, 3));
    INTEGER(__shfl_up_sync(ALL, t, 3, 8));
    INTEGER(__shfl_up_sync(ALL, t, 9, 8));
    INTEGER(__shfl_up_sync(ALL, t, 33));
    INTEGER(__shfl_up_sync(ALL, t, lane / 2));
    INTEGER(__shfl_down_sync(ALL, t, 0));
    INTEGER(__shfl_down_sync(ALL, t, 16));
    INTEGER(__shfl_down_sync(ALL, t, 3, 4));
    INTEGER(__shfl_down_sync(ALL, t, 32));
    INTEGER(__shfl_down_sync(ALL, t, 35, 16));
    INTEGER(__shfl_xor_sync(ALL, t, 21));
    INTEGER(__shfl_xor_sync(ALL, t, 3, 8));
    INTEGER(__shfl_xor_sync(ALL, t, 9, 8));
    INTEGER(__shfl_xor_sync(ALL, t, 34));
    BITS(__shfl_xor_sync(ALL, ~0u - t, 1));
    BITS(__shfl_xor_sync(ALL, -t * 0x100000001l, 1));
    BITS(__shfl_up_sync(ALL, t * 0x100000001ul, 1));
    BITS(__shfl_down_sync(ALL, -t * 0x100000001ll, 1));
    BITS(__shfl_sync(ALL, t * 0x100000001ull, 7));
    EXACT(__shfl_down_sync(ALL, t * 0.1f, 2));
    EXACT(__shfl_up_sync(ALL, t * 0.1, 2));
    INTEGER(__shfl_xor_sync(ALL, (char)t, 1) + __shfl_xor_sync(ALL, t > 9, 2));
    BITS(__ballot_sync(ALL, t % 3));
    INTEGER(__all_sync(ALL, t - 40));
    INTEGER(__any_sync(ALL, t & 32));
    INTEGER(__uni_sync(ALL, t > 40));
    BITS(__match_any_sync(ALL, t / 5));
    BITS(__match_any_sync(ALL, (long long)(t % 3) << 40));
    BITS(__match_any_sync(ALL, t % 2 ? 0.0f : -0.0f));
    BITS(__match_any_sync(ALL, t % 4 ? (double)NAN : 1.0));
    int same = -1;
    BITS(__match_all_sync(ALL, t > 40, &same));
    INTEGER(same);
    INTEGER(__reduce_add_sync(ALL, t - 30));
    BITS(__reduce_add_sync(ALL, 0x7fffff00u + t));
    INTEGER(__reduce_min_sync(ALL, t - 9));
    INTEGER(__reduce_min_sync(ALL, t - 9u));
    INTEGER(__reduce_max_sync(ALL, t - 9));
    INTEGER(__reduce_max_sync(ALL, t - 9u));
    BITS(__reduce_and_sync(ALL, t + 64u));
    BITS(__reduce_or_sync(ALL, t * 4u));
    BITS(__reduce_xor_sync(ALL, t * t * 77u));
}

__global__ void partial_masks()
{
    int t = (int)rank_in_block();
    int lane = t % warpSize;
    unsigned present = t < 32 ? ALL : 0x1fff;
    unsigned thirds = __ballot_sync(present, lane % 3 == 0);
    if (lane % 3 == 0) {
        BITS(__activemask());
        INTEGER(__shfl_sync(thirds, t, 6));
        BITS(__ballot_sync(thirds, lane % 2));
        INTEGER(__all_sync(thirds, lane % 3 == 0));
        BITS(__match_any_sync(thirds, lane / 8));
        int same;
        BITS(__match_all_sync(thirds, 1.5, &same));
        INTEGER(__reduce_add_sync(thirds, t));
    }
    // Two groups of one warp in the same call.
    unsigned mine = present & (0x55555555u << lane % 2);
    INTEGER(__shfl_sync(mine, t, lane % 2 + 4));
    BITS(__ballot_sync(mine, lane > 3));
    INTEGER(__reduce_max_sync(mine, t));
    // A full mask may name lanes that the block does not have.
    BITS(__ballot_sync(ALL, 1));
    INTEGER(__all_sync(ALL, 1));
    INTEGER(__uni_sync(ALL, 1));
    INTEGER(__reduce_min_sync(ALL, t + 1));
    BITS(__match_any_sync(ALL, 0));
    int all_same;
    BITS(__match_all_sync(ALL, 0, &all_same));
    INTEGER(all_same);
}

__global__ void barriers()
{
    __shared__ int values[70];
    int t = (int)rank_in_block();
    values[t] = t * t;
    __syncwarp();
    INTEGER(values[t ^ 1]);
    __syncthreads();
    INTEGER(values[69 - t]);
    INTEGER(__syncthreads_count(t % 3));
    INTEGER(__syncthreads_and(t + 2));
    INTEGER(__syncthreads_and(t - 69));
    INTEGER(__syncthreads_or(t == 69));
    INTEGER(__syncthreads_or(0));
    __threadfence_block();
    __threadfence_system();
    if (t >= 32)
        return;
    INTEGER(__syncthreads_count(1));
    INTEGER(__syncthreads_and(1));
}

int main()
{
    whole_warps<<<1, dim3(8, 4, 2)>>>();
    partial_masks<<<1, dim3(9, 5)>>>();
    barriers<<<1, dim3(10, 7)>>>();
    return print_table();
}
