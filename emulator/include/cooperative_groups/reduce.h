/* Reductions over a tile or a coalesced group. They combine values in a GPU's order, so that sums
 * of floats round alike. */
#ifndef _COOPERATIVE_GROUPS_REDUCE_H
#define _COOPERATIVE_GROUPS_REDUCE_H

#include "scan.h"

namespace cooperative_groups
{

template <unsigned Size, class Parent, class Value, class Operator>
GVGEN_INLINE auto reduce(const thread_block_tile<Size, Parent> &tile, Value value,
                         Operator &&combine) -> decltype(combine(value, value))
{
    decltype(combine(value, value)) total = value;
    for (unsigned flipped = Size / 2; flipped > 0; flipped /= 2)
        total = combine(total, tile.shfl_xor(total, flipped));
    return total;
}

template <class Value, class Operator>
GVGEN_INLINE auto reduce(const coalesced_group &group, Value value, Operator &&combine)
    -> decltype(combine(value, value))
{
    return group.shfl(cooperative_groups::inclusive_scan(group, value, combine), group.size() - 1);
}

} // namespace cooperative_groups

#endif
