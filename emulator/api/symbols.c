/* The host's access to __device__, __constant__ and __managed__ variables. A symbol is the address
 * of a region that has a name. */
#include "copies.h"
#include "pointers.h"

/* NULL if the call has failed. */
static Region *need_symbol(Call *call, const void *symbol)
{
    if (need_device(call))
        return NULL;
    Region *region = region_at(symbol);
    if (!region || !region->name || region->space == SPACE_SHARED)
        call_fail(
            call, cudaErrorInvalidSymbol,
            "the symbol must be a __device__ or __constant__ variable itself, with no & or quotes");
    else if (symbol != region->start)
        call_fail(call, cudaErrorInvalidSymbol,
                  "the symbol must be the whole variable; reach a part of it with the offset");
    if (call->error)
        return NULL;
    return region;
}

typedef struct {
    const void *symbol;
    const void *other; /* the copy's other side */
    size_t size, offset;
    enum cudaMemcpyKind kind;
} SymbolCopy;

/* `usual` is cudaMemcpyHostToDevice for a copy to the symbol, or cudaMemcpyDeviceToHost. */
static cudaError_t copy_symbol(Call *call, SymbolCopy copy, enum cudaMemcpyKind usual, Form form)
{
    if (copy.size == 0)
        return cudaSuccess;
    Region *region = need_symbol(call, copy.symbol);
    if (!region)
        return call->error;
    if (copy.offset >= region->size)
        return call_fail(call, cudaErrorInvalidValue,
                         "the offset is %zu, in a variable of %zu bytes", copy.offset,
                         region->size);
    if (copy.kind != usual && copy.kind != cudaMemcpyDeviceToDevice &&
        copy.kind != cudaMemcpyDefault)
        return call_fail(call, cudaErrorInvalidMemcpyDirection,
                         "its kind must have the device on the symbol's side");

    /* The address is known for this copy alone. */
    bool was_known = region->is_address_known;
    region->is_address_known = true;
    char *part = region->start + copy.offset;
    if (usual == cudaMemcpyHostToDevice)
        copy_range(call, part, copy.other, copy.size, copy.kind, form);
    else
        copy_range(call, (void *)copy.other, part, copy.size, copy.kind, form);
    region->is_address_known = was_known;
    return call->error;
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               enum cudaMemcpyKind kind)
{
    ENTER(call);
    SymbolCopy copy = {symbol, from, size, offset, kind};
    return copy_symbol(&call, copy, cudaMemcpyHostToDevice, PLAIN);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    ENTER(call);
    SymbolCopy copy = {symbol, from, size, offset, kind};
    return copy_symbol(&call, copy, cudaMemcpyHostToDevice, ASYNC(stream));
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 enum cudaMemcpyKind kind)
{
    ENTER(call);
    SymbolCopy copy = {symbol, to, size, offset, kind};
    return copy_symbol(&call, copy, cudaMemcpyDeviceToHost, PLAIN);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream)
{
    ENTER(call);
    SymbolCopy copy = {symbol, to, size, offset, kind};
    return copy_symbol(&call, copy, cudaMemcpyDeviceToHost, ASYNC(stream));
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol)
{
    ENTER(call);
    Region *region = need_symbol(&call, symbol);
    if (!region)
        return call.error;
    region->is_address_known = true;
    return GIVE(&call, pointer, region->start);
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol)
{
    ENTER(call);
    const Region *region = need_symbol(&call, symbol);
    if (!region)
        return call.error;
    return GIVE(&call, size, region->size);
}
