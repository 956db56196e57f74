/* Scans over a tile or a coalesced group. They combine values in a GPU's order, so that sums of
 * floats round alike. */
#ifndef _COOPERATIVE_GROUPS_SCAN_H
#define _COOPERATIVE_GROUPS_SCAN_H

#include "../cooperative_groups.h"

namespace cooperative_groups
{

#define GVGEN_OPERATOR(name, expression)                                                           \
    template <class Value> struct name {                                                           \
        GVGEN_INLINE Value operator()(Value a, Value b) const                                      \
        {                                                                                          \
            return static_cast<Value>(expression);                                                 \
        }                                                                                          \
    };

GVGEN_OPERATOR(plus, a + b)
GVGEN_OPERATOR(bit_and, (a & b))
GVGEN_OPERATOR(bit_or, a | b)
GVGEN_OPERATOR(bit_xor, a ^ b)
/* Unlike the standard library's, these two return the value, not a truth. */
GVGEN_OPERATOR(less, b < a ? b : a)
GVGEN_OPERATOR(greater, a < b ? b : a)

#undef GVGEN_OPERATOR

template <class Group, class Value, class Operator = plus<Value>>
GVGEN_INLINE auto inclusive_scan(const Group &group, Value value, Operator &&combine = Operator())
    -> decltype(combine(value, value))
{
    decltype(combine(value, value)) total = value;
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        auto earlier = group.shfl_up(total, distance);
        if (group.thread_rank() >= distance)
            total = combine(total, earlier);
    }
    return total;
}

/* The first thread gets zero, whatever the operator. */
template <class Group, class Value, class Operator = plus<Value>>
GVGEN_INLINE auto exclusive_scan(const Group &group, Value value, Operator &&combine = Operator())
    -> decltype(combine(value, value))
{
    auto earlier = group.shfl_up(cooperative_groups::inclusive_scan(group, value, combine), 1);
    if (group.thread_rank() == 0)
        return {};
    return earlier;
}

} // namespace cooperative_groups

#endif
