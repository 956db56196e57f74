#include "boxes.h"

bool extent_is_empty(struct cudaExtent extent)
{
    return extent.width == 0 || extent.height == 0 || extent.depth == 0;
}

cudaError_t need_pitches(Call *call, const Use *use, struct cudaPitchedPtr memory,
                         struct cudaExtent extent, cudaError_t error)
{
    bool has_rows = extent.height > 1 || extent.depth > 1;
    if (has_rows && extent.width > memory.pitch)
        call_fail(call, error,
                  "a row of %zu bytes is wider than the %s's pitch of %zu; both are in bytes",
                  extent.width, use->role, memory.pitch);
    if (extent.depth > 1 && extent.height > memory.ysize)
        call_fail(call, error, "a layer of %zu rows is taller than the %s's ysize of %zu",
                  extent.height, use->role, memory.ysize);
    return call->error;
}

/* These stop at SIZE_MAX, which no region can hold. */
static size_t sum(size_t a, size_t b)
{
    if (a > SIZE_MAX - b)
        return SIZE_MAX;
    return a + b;
}

static size_t product(size_t a, size_t b)
{
    size_t result;
    if (__builtin_mul_overflow(a, b, &result))
        return SIZE_MAX;
    return result;
}

static size_t offset_of(struct cudaPitchedPtr memory, size_t x, size_t y, size_t z)
{
    size_t row = sum(product(z, memory.ysize), y);
    return sum(product(row, memory.pitch), x);
}

static void need_reachable(Call *call, const Use *use, const Region *region)
{
    if (!is_device_memory(region))
        return;
    if (region->space == SPACE_HEAP || region->space == SPACE_SHARED)
        call_fail(call, cudaErrorInvalidValue, "the %s is %s, which only kernels can use",
                  use->role, memory_words(region));
    if (region->name && !region->is_address_known)
        call_fail(call, cudaErrorInvalidValue,
                  "the %s is %s, whose name is not its address in host code; use "
                  "cudaMemcpyToSymbol, cudaMemcpyFromSymbol or cudaGetSymbolAddress",
                  use->role, memory_words(region));
}

Box need_box(Call *call, const Use *use, struct cudaPitchedPtr memory, struct cudaPos corner,
             struct cudaExtent extent)
{
    if (memory.pitch != 0 && sum(corner.x, extent.width) > memory.pitch)
        call_fail(call, cudaErrorInvalidValue, "its rows run past the %s's pitch of %zu", use->role,
                  memory.pitch);
    if (memory.ysize != 0 && sum(corner.y, extent.height) > memory.ysize)
        call_fail(call, cudaErrorInvalidValue, "its layers run past the %s's ysize of %zu",
                  use->role, memory.ysize);
    size_t first = offset_of(memory, corner.x, corner.y, corner.z);
    size_t reach = sum(first, offset_of(memory, extent.width, extent.height - 1, extent.depth - 1));
    if (reach > PTRDIFF_MAX)
        call_fail(call, cudaErrorInvalidValue,
                  "the size is too large for any memory; is it negative?");
    Region *region = need_range(call, use, memory.ptr, reach);
    need_reachable(call, use, region);
    if (call->error)
        return (Box){0};
    Rows rows = {(char *)memory.ptr + first, memory.pitch};
    if (rows.pitch < extent.width)
        rows.pitch = extent.width;
    return (Box){rows, memory.pitch * memory.ysize, region};
}

Rows box_layer(Box box, size_t layer)
{
    return (Rows){(char *)box.rows.start + layer * box.layer_pitch, box.rows.pitch};
}
