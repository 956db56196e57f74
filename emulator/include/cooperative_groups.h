/* Cooperative groups: the grid, the block, and groups of lanes within one warp.
 *
 * A group within a warp is a mask of lanes, and a thread's rank is the number of them below its
 * own. Tiles and coalesced groups differ only in how they find a shuffle's source.
 *
 * Template parameters have whole words for names, because programs define macros such as N before
 * they include this. */
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_

#include "gvgen/warp.h"

#include <type_traits>

namespace cooperative_groups
{

namespace details
{

enum Extent { gvgen_lanes, gvgen_block, gvgen_grid };

/* A group of lanes, and its place among those that its parent was divided into. */
struct Part {
    unsigned mask;
    unsigned meta_rank;
    unsigned meta_size;
};

GVGEN_INLINE unsigned long long volume(dim3 size)
{
    return 1ull * size.x * size.y * size.z;
}

GVGEN_INLINE unsigned count_lanes(unsigned mask)
{
    return static_cast<unsigned>(__popc(mask));
}

GVGEN_INLINE unsigned low_bits(unsigned count)
{
    return count < 32 ? (1u << count) - 1 : ~0u;
}

GVGEN_INLINE unsigned rank_in(unsigned mask)
{
    return count_lanes(mask & low_bits(gvgen::lane()));
}

/* The aligned run of lanes that the present thread is in. */
GVGEN_INLINE unsigned tile_mask(unsigned size)
{
    return low_bits(size) << (gvgen::lane() & ~(size - 1));
}

/* The lanes of a mask that have this rank or a higher one. */
inline unsigned from_rank(unsigned mask, unsigned rank)
{
    for (; rank > 0 && mask != 0; rank--)
        mask &= mask - 1;
    return mask;
}

/* Turns a set of lanes into the set of their ranks in a mask. */
inline unsigned as_ranks(unsigned lanes, unsigned mask)
{
    unsigned ranks = 0;
    for (unsigned bit = 1; mask != 0; bit <<= 1) {
        if (lanes & mask & -mask)
            ranks |= bit;
        mask &= mask - 1;
    }
    return ranks;
}

/* A value of any size goes 8 bytes at a time. */
template <class Value>
GVGEN_INLINE Value shuffle(unsigned mask, Value value, unsigned lane, int named)
{
    struct Bytes {
        unsigned char bytes[sizeof(Value)];
    };
    union {
        Bytes whole;
        uint64_t words[(sizeof(Value) + 7) / 8];
    } parcel;
    parcel.words[(sizeof(Value) - 1) / 8] = 0;
    parcel.whole = __builtin_bit_cast(Bytes, value);
    for (size_t i = 0; 8 * i < sizeof(Value); i++)
        parcel.words[i] = gvgen_shuffle(mask, parcel.words[i], lane, named);
    return __builtin_bit_cast(Value, parcel.whole);
}

GVGEN_INLINE unsigned block_threads()
{
    return blockDim.x * blockDim.y * blockDim.z;
}

GVGEN_INLINE unsigned long long block_rank()
{
    return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

} // namespace details

class thread_group
{
  public:
    /* These two are not CUDA's. They are public for the functions that divide groups. */
    details::Extent gvgen_extent;
    details::Part gvgen_part;

    GVGEN_INLINE thread_group(details::Extent extent, details::Part part)
        : gvgen_extent(extent), gvgen_part(part)
    {
    }

    GVGEN_INLINE unsigned long long num_threads() const
    {
        if (gvgen_extent == details::gvgen_lanes)
            return details::count_lanes(gvgen_part.mask);
        if (gvgen_extent == details::gvgen_block)
            return details::block_threads();
        return details::volume(gridDim) * details::block_threads();
    }

    GVGEN_INLINE unsigned long long size() const
    {
        return num_threads();
    }

    GVGEN_INLINE unsigned long long thread_rank() const
    {
        if (gvgen_extent == details::gvgen_lanes)
            return details::rank_in(gvgen_part.mask);
        if (gvgen_extent == details::gvgen_block)
            return gvgen::thread_rank();
        return details::block_rank() * details::block_threads() + gvgen::thread_rank();
    }

    GVGEN_INLINE void sync(GVGEN_LINE) const
    {
        if (gvgen_extent == details::gvgen_lanes)
            __syncwarp(gvgen_part.mask);
        else if (gvgen_extent == details::gvgen_block)
            __syncthreads(line);
        else
            gvgen_grid_barrier();
    }
};

/* A function whose body is one expression. */
#define GVGEN_GIVES(signature, ...)                                                                \
    GVGEN_INLINE signature                                                                         \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }

class grid_group : public thread_group
{
    GVGEN_INLINE grid_group() : thread_group(details::gvgen_grid, details::Part{0, 0, 1})
    {
    }
    friend grid_group this_grid();

  public:
    GVGEN_GIVES(bool is_valid() const, gvgen_is_cooperative() != 0)
    GVGEN_GIVES(void sync() const, gvgen_grid_barrier())
    GVGEN_GIVES(static unsigned long long num_blocks(), details::volume(gridDim))
    GVGEN_GIVES(static unsigned long long block_rank(), details::block_rank())
    GVGEN_GIVES(static unsigned long long num_threads(), num_blocks() * details::block_threads())
    GVGEN_GIVES(static unsigned long long size(), num_threads())
    GVGEN_GIVES(static unsigned long long thread_rank(),
                block_rank() * details::block_threads() + gvgen::thread_rank())
    GVGEN_GIVES(static dim3 dim_blocks(), gridDim)
    GVGEN_GIVES(static dim3 group_dim(), gridDim)
    GVGEN_GIVES(static dim3 block_index(), blockIdx)

    static GVGEN_INLINE dim3 dim_threads()
    {
        return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
    }

    static GVGEN_INLINE dim3 thread_index()
    {
        return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                    blockIdx.z * blockDim.z + threadIdx.z);
    }
};

class thread_block : public thread_group
{
    GVGEN_INLINE thread_block() : thread_group(details::gvgen_block, details::Part{0, 0, 1})
    {
    }
    friend thread_block this_thread_block();

  public:
    GVGEN_GIVES(static void sync(GVGEN_LINE), __syncthreads(line))
    GVGEN_GIVES(static unsigned num_threads(), details::block_threads())
    GVGEN_GIVES(static unsigned size(), details::block_threads())
    GVGEN_GIVES(static unsigned thread_rank(), gvgen::thread_rank())
    GVGEN_GIVES(static dim3 group_index(), blockIdx)
    GVGEN_GIVES(static dim3 thread_index(), threadIdx)
    GVGEN_GIVES(static dim3 group_dim(), blockDim)
    GVGEN_GIVES(static dim3 dim_threads(), blockDim)
};

namespace details
{

/* What tiles and coalesced groups share. The sets that they return are of ranks, not lanes. */
class lane_group : public thread_group
{
  public:
    GVGEN_INLINE explicit lane_group(Part part) : thread_group(gvgen_lanes, part)
    {
    }

    GVGEN_GIVES(int any(int vote) const, __any_sync(gvgen_part.mask, vote))
    GVGEN_GIVES(int all(int vote) const, __all_sync(gvgen_part.mask, vote))
    GVGEN_GIVES(unsigned ballot(int vote) const,
                as_ranks(__ballot_sync(gvgen_part.mask, vote), gvgen_part.mask))

    template <class Value> GVGEN_INLINE unsigned match_any(Value value) const
    {
        return as_ranks(__match_any_sync(gvgen_part.mask, value), gvgen_part.mask);
    }

    template <class Value> GVGEN_INLINE unsigned match_all(Value value, int &all_same) const
    {
        return as_ranks(__match_all_sync(gvgen_part.mask, value, &all_same), gvgen_part.mask);
    }
};

} // namespace details

class coalesced_group : public details::lane_group
{
    /* A rank that the group lacks gives the thread its own value. */
    template <class Value> GVGEN_INLINE Value value_at(Value value, unsigned rank) const
    {
        unsigned rest = details::from_rank(gvgen_part.mask, rank);
        unsigned lane = rest != 0 ? static_cast<unsigned>(__builtin_ctz(rest)) : gvgen::lane();
        return details::shuffle(gvgen_part.mask, value, lane, 0);
    }

  public:
    GVGEN_INLINE explicit coalesced_group(details::Part part) : lane_group(part)
    {
    }

    GVGEN_GIVES(void sync() const, __syncwarp(gvgen_part.mask))
    GVGEN_GIVES(unsigned num_threads() const, details::count_lanes(gvgen_part.mask))
    GVGEN_GIVES(unsigned size() const, num_threads())
    GVGEN_GIVES(unsigned thread_rank() const, details::rank_in(gvgen_part.mask))
    GVGEN_GIVES(unsigned meta_group_rank() const, gvgen_part.meta_rank)
    GVGEN_GIVES(unsigned meta_group_size() const, gvgen_part.meta_size)

    template <class Value> GVGEN_INLINE Value shfl(Value value, unsigned rank) const
    {
        return value_at(value, size() == 32 ? rank % 32 : rank);
    }

    template <class Value> GVGEN_INLINE Value shfl_up(Value value, unsigned distance) const
    {
        return value_at(value, thread_rank() - distance);
    }

    template <class Value> GVGEN_INLINE Value shfl_down(Value value, unsigned distance) const
    {
        return value_at(value, thread_rank() + distance);
    }
};

template <unsigned Size, class Parent = void> class thread_block_tile;

template <unsigned Size> class thread_block_tile<Size, void> : public details::lane_group
{
    static_assert(Size != 0 && (Size & (Size - 1)) == 0, "a tile's size must be a power of two");

  public:
    GVGEN_INLINE explicit thread_block_tile(details::Part part) : lane_group(part)
    {
    }

    GVGEN_GIVES(static void sync(), __syncwarp(details::tile_mask(Size)))
    GVGEN_GIVES(static constexpr unsigned num_threads(), Size)
    GVGEN_GIVES(static constexpr unsigned size(), Size)
    GVGEN_GIVES(static unsigned thread_rank(), gvgen::thread_rank() % Size)
    GVGEN_GIVES(unsigned meta_group_rank() const, gvgen_part.meta_rank)
    GVGEN_GIVES(unsigned meta_group_size() const, gvgen_part.meta_size)

    template <class Value> GVGEN_INLINE Value shfl(Value value, int rank) const
    {
        return details::shuffle(gvgen_part.mask, value, gvgen::lane_at(rank, Size), 1);
    }

    template <class Value> GVGEN_INLINE Value shfl_up(Value value, unsigned distance) const
    {
        return details::shuffle(gvgen_part.mask, value, gvgen::lane_up(distance, Size), 0);
    }

    template <class Value> GVGEN_INLINE Value shfl_down(Value value, unsigned distance) const
    {
        return details::shuffle(gvgen_part.mask, value, gvgen::lane_down(distance, Size), 0);
    }

    template <class Value> GVGEN_INLINE Value shfl_xor(Value value, unsigned flipped) const
    {
        unsigned lane = gvgen::lane_across(static_cast<int>(flipped), Size);
        return details::shuffle(gvgen_part.mask, value, lane, 0);
    }
};

/* A tile whose parent's type is known can tell its place without an object. */
template <unsigned Size, class Parent> class thread_block_tile : public thread_block_tile<Size>
{
  public:
    GVGEN_INLINE explicit thread_block_tile(details::Part part) : thread_block_tile<Size>(part)
    {
    }

    GVGEN_GIVES(static unsigned meta_group_rank(), Parent::thread_rank() / Size)
    GVGEN_GIVES(static unsigned meta_group_size(), (Parent::size() + Size - 1) / Size)
};

/* Room for tiles of several warps, which only older GPUs need. */
template <unsigned MostThreads = 1024> struct block_tile_memory {
    char unused;
};

/* ---- Getting a group ---- */

GVGEN_GIVES(grid_group this_grid(), grid_group())
GVGEN_GIVES(thread_block this_thread_block(), thread_block())
GVGEN_GIVES(coalesced_group coalesced_threads(),
            coalesced_group(details::Part{__activemask(), 0, 1}))

#undef GVGEN_GIVES

template <unsigned MostThreads>
GVGEN_INLINE thread_block this_thread_block(block_tile_memory<MostThreads> &)
{
    return this_thread_block();
}

template <unsigned Size, class Parent>
GVGEN_INLINE thread_block_tile<Size, Parent> tiled_partition(const Parent &)
{
    typedef thread_block_tile<Size, Parent> Tile;
    if (Size > 32)
        gvgen_unsupported("a tile of more than 32 threads");
    unsigned mask = details::tile_mask(Size);
    return Tile(details::Part{mask, Tile::meta_group_rank(), Tile::meta_group_size()});
}

GVGEN_INLINE thread_block_tile<1> this_thread()
{
    return tiled_partition<1>(this_thread_block());
}

namespace details
{

/* Unlike a tile of fixed size, the last of these has only the threads that are left. */
GVGEN_INLINE Part run_of_ranks(const thread_group &parent, unsigned size)
{
    if (size == 0 || size > 32 || (size & (size - 1)) != 0)
        __trap();
    if (parent.gvgen_extent == gvgen_grid)
        gvgen_unsupported("a tile of the grid");
    unsigned rank = static_cast<unsigned>(parent.thread_rank());
    unsigned total = static_cast<unsigned>(parent.size());
    unsigned first = rank - rank % size;
    unsigned mask = parent.gvgen_part.mask;
    if (parent.gvgen_extent == gvgen_block)
        mask = tile_mask(size) & low_bits(total - rank / 32 * 32);
    else
        mask = from_rank(mask, first) & ~from_rank(mask, first + size);
    return Part{mask, rank / size, (total + size - 1) / size};
}

} // namespace details

GVGEN_INLINE thread_group tiled_partition(const thread_group &parent, unsigned size)
{
    return coalesced_group(details::run_of_ranks(parent, size));
}

GVGEN_INLINE coalesced_group tiled_partition(const coalesced_group &parent, unsigned size)
{
    return coalesced_group(details::run_of_ranks(parent, size));
}

GVGEN_INLINE coalesced_group binary_partition(const details::lane_group &parent, bool side)
{
    unsigned mask = gvgen_match(parent.gvgen_part.mask, side);
    return coalesced_group(details::Part{mask, side, 2});
}

GVGEN_INLINE coalesced_group labeled_partition(const details::lane_group &parent, bool label)
{
    return binary_partition(parent, label);
}

/* The groups are ranked by their first lanes. A label is an integer or a pointer. */
template <class Label>
GVGEN_INLINE coalesced_group labeled_partition(const details::lane_group &parent, Label label)
{
    unsigned mask = gvgen_match(parent.gvgen_part.mask, (uint64_t)label);
    unsigned firsts = __ballot_sync(parent.gvgen_part.mask, details::rank_in(mask) == 0);
    unsigned earlier = firsts & ((mask & -mask) - 1);
    return coalesced_group(
        details::Part{mask, details::count_lanes(earlier), details::count_lanes(firsts)});
}

/* ---- For any group ---- */

template <class Group> GVGEN_INLINE void sync(const Group &group)
{
    group.sync();
}

GVGEN_INLINE void sync(const thread_block &block, GVGEN_LINE)
{
    block.sync(line);
}

template <class Group>
GVGEN_INLINE auto thread_rank(const Group &group) -> decltype(group.thread_rank())
{
    return group.thread_rank();
}

template <class Group> GVGEN_INLINE auto group_size(const Group &group) -> decltype(group.size())
{
    return group.size();
}

template <class Group, class Function, class... Arguments>
GVGEN_INLINE void invoke_one(const Group &group, Function &&function, Arguments &&...arguments)
{
    if (group.thread_rank() == 0)
        function(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
GVGEN_INLINE auto invoke_one_broadcast(const Group &group, Function &&function,
                                       Arguments &&...arguments) ->
    typename std::decay<decltype(function(static_cast<Arguments &&>(arguments)...))>::type
{
    typename std::decay<decltype(function(static_cast<Arguments &&>(arguments)...))>::type result{};
    if (group.thread_rank() == 0)
        result = function(static_cast<Arguments &&>(arguments)...);
    return group.shfl(result, 0);
}

} // namespace cooperative_groups

#endif
