// Cooperative groups: blocks, tiles, coalesced groups and the grid, with their collectives.
#include "table.cuh"

// Programs often have macros like these before they include a header.
#define N 64
#define BLOCK 32

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

struct Span {
    int first, last, count;
};

// Its order matters, and it is wider than one shuffle.
struct Join {
    __device__ Span operator()(Span a, Span b) const
    {
        return Span{a.first, b.last, a.count + b.count};
    }
};

__device__ int digits(dim3 size)
{
    return (int)(size.x + 100 * size.y + 10000 * size.z);
}

__device__ int digits(Span span)
{
    return span.first + 100 * span.last + 10000 * span.count;
}

__device__ int sum_of(cg::thread_group group, int *room, int value)
{
    unsigned rank = (unsigned)group.thread_rank();
    for (unsigned step = (unsigned)group.size() / 2; step > 0; step /= 2) {
        room[rank] = value;
        group.sync();
        if (rank < step)
            value += room[rank + step];
        cg::sync(group);
    }
    return value;
}

__global__ void blocks()
{
    __shared__ int room[N];
    cg::thread_block block = cg::this_thread_block();
    int t = (int)block.thread_rank();
    INTEGER(block.thread_rank() + 1000 * block.size() + 1000000 * block.num_threads());
    INTEGER(digits(block.thread_index()));
    INTEGER(digits(block.group_index()));
    INTEGER(digits(block.group_dim()) + digits(block.dim_threads()));
    INTEGER(cg::thread_rank(block) + 1000 * cg::group_size(block));
    INTEGER(sum_of(block, room, t));
    cg::thread_group warp = cg::tiled_partition(block, 32);
    INTEGER(sum_of(warp, room + t / 32 * 32, t));
    cg::thread_group quad = cg::tiled_partition(warp, 4);
    INTEGER(quad.thread_rank() + 100 * quad.size());
    INTEGER(sum_of(quad, room + t / 4 * 4, t));
    INTEGER(sum_of(cg::tiled_partition<4>(block), room + t / 4 * 4, t));
    INTEGER(cg::this_thread().thread_rank() + 100 * cg::this_thread().size());
}

__global__ void tiles()
{
    cg::thread_block block = cg::this_thread_block();
    int t = (int)block.thread_rank();
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    auto tile = cg::tiled_partition<8>(block);
    auto nested = cg::tiled_partition<4>(warp);
    cg::thread_block_tile<2> pair = cg::tiled_partition<2>(tile);
    static_assert(decltype(tile)::size() == 8, "a tile's size is a constant");
    INTEGER(warp.thread_rank() + 100 * warp.meta_group_rank() + 10000 * warp.meta_group_size());
    INTEGER(tile.thread_rank() + 100 * tile.meta_group_rank() + 10000 * tile.meta_group_size());
    INTEGER(nested.meta_group_rank() + 100 * nested.meta_group_size());
    INTEGER(pair.meta_group_rank() + 100 * pair.meta_group_size() + 10000 * pair.num_threads());
    INTEGER(warp.shfl(t, 3));
    INTEGER(tile.shfl(t, 11));
    INTEGER(tile.shfl_up(t, 3));
    INTEGER(tile.shfl_down(t, 3));
    INTEGER(tile.shfl_xor(t, 5));
    EXACT(nested.shfl_down(t * 0.1, 1));
    INTEGER(tile.shfl_xor((char)t, 1));
    INTEGER(digits(tile.shfl_up(Span{t, t + 1, 2}, 1)));
    INTEGER(tile.any(t == 20) + 2 * tile.all(t != 43));
    BITS(tile.ballot(t % 3));
    BITS(warp.ballot(t % 3));
    BITS(tile.match_any(t / 3));
    int same;
    BITS(tile.match_all(t / 20, same));
    INTEGER(same);
    INTEGER(cg::reduce(warp, t, cg::plus<int>()));
    INTEGER(cg::reduce(tile, t ^ 5, cg::less<int>()));
    REAL(cg::reduce(tile, (t ^ 5) * 0.5f, cg::greater<float>()));
    EXACT(cg::reduce(warp, 1.0f / (t + 1), cg::plus<float>()));
    BITS(cg::reduce(nested, t * 9u, cg::bit_and<unsigned>()));
    BITS(cg::reduce(nested, t * 9u, cg::bit_or<unsigned>()));
    BITS(cg::reduce(nested, t * 9u, cg::bit_xor<unsigned>()));
    INTEGER(cg::reduce(nested, t + 1ll, [](long long a, long long b) { return a * b; }));
    INTEGER(digits(cg::reduce(tile, Span{t, t, 1}, Join())));
    INTEGER(cg::inclusive_scan(warp, t));
    INTEGER(cg::exclusive_scan(tile, t));
    EXACT(cg::inclusive_scan(warp, 1.0f / (t + 1)));
    INTEGER(cg::inclusive_scan(tile, t ^ 5, cg::greater<int>()));
    INTEGER(cg::exclusive_scan(tile, (t ^ 5) + 1, cg::less<int>()));
    INTEGER(digits(cg::inclusive_scan(tile, Span{t, t, 1}, Join())));
    INTEGER(digits(cg::exclusive_scan(tile, Span{t, t, 1}, Join())));
    INTEGER(cg::invoke_one_broadcast(
        tile, [](int a) { return a / 8; }, t));
}

__global__ void ragged_block()
{
    cg::thread_block block = cg::this_thread_block();
    auto warp = cg::tiled_partition<32>(block);
    INTEGER(warp.size() + 100 * warp.meta_group_rank() + 10000 * warp.meta_group_size());
    BITS(warp.ballot(1));
    cg::thread_group tile = cg::tiled_partition(block, 8);
    INTEGER(tile.thread_rank() + 100 * tile.size());
    tile.sync();
}

__global__ void coalesced()
{
    int t = (int)rank_in_block();
    if (t % 3 == 0)
        return;
    cg::coalesced_group active = cg::coalesced_threads();
    INTEGER(active.thread_rank() + 100 * active.size());
    INTEGER(active.meta_group_rank() + 100 * active.meta_group_size());
    INTEGER(active.shfl(t, 0));
    INTEGER(active.shfl(t, active.size() - 1 - active.thread_rank()));
    INTEGER(active.shfl_up(t, 2));
    INTEGER(active.shfl_down(t, 3));
    BITS(active.ballot(t % 2));
    INTEGER(active.any(t == 40) + 2 * active.all(t != 40));
    BITS(active.match_any(t / 4));
    int same;
    BITS(active.match_all(t / 32, same));
    INTEGER(cg::reduce(active, t, cg::plus<int>()));
    EXACT(cg::reduce(active, 1.0f / t, cg::plus<float>()));
    INTEGER(digits(cg::reduce(active, Span{t, t, 1}, Join())));
    INTEGER(cg::inclusive_scan(active, t));
    INTEGER(cg::exclusive_scan(active, t));
    INTEGER(digits(cg::inclusive_scan(active, Span{t, t, 1}, Join())));
    active.sync();
    cg::coalesced_group part = cg::tiled_partition(active, 4);
    INTEGER(part.thread_rank() + 100 * part.size());
    INTEGER(part.meta_group_rank() + 100 * part.meta_group_size());
    INTEGER(part.shfl(t, 0));
}

__global__ void partitions()
{
    auto tile = cg::tiled_partition<16>(cg::this_thread_block());
    int t = (int)rank_in_block();
    cg::coalesced_group half = cg::binary_partition(tile, t % 5 == 0);
    INTEGER(half.thread_rank() + 100 * half.size());
    INTEGER(half.meta_group_rank() + 100 * half.meta_group_size());
    INTEGER(cg::reduce(half, t, cg::plus<int>()));
    cg::coalesced_group kind = cg::labeled_partition(tile, t * t % 7);
    INTEGER(kind.thread_rank() + 100 * kind.size());
    INTEGER(kind.meta_group_rank() + 100 * kind.meta_group_size());
    INTEGER(kind.shfl(t, 0));
}

__global__ void grid_ranks()
{
    cg::grid_group grid = cg::this_grid();
    INTEGER(grid.is_valid());
    INTEGER(grid.thread_rank() + 1000 * grid.size() + 1000000 * grid.num_threads());
    INTEGER(grid.block_rank() + 100 * grid.num_blocks());
    INTEGER(digits(grid.block_index()));
    INTEGER(digits(grid.thread_index()));
    INTEGER(digits(grid.dim_blocks()) + digits(grid.group_dim()));
    INTEGER(digits(grid.dim_threads()));
}

int main()
{
    blocks<<<dim3(1, 2), dim3(8, 4, 2)>>>();
    tiles<<<1, dim3(16, 4)>>>();
    ragged_block<<<1, dim3(9, 5)>>>();
    coalesced<<<1, 45>>>();
    partitions<<<1, 32>>>();
    grid_ranks<<<dim3(3, 2), dim3(5, 3)>>>();
    return print_table();
}
