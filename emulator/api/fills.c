/* cudaMemset and its kin. */
#include "boxes.h"
#include "copies.h"
#include "streams.h"

static cudaError_t fill_box(Call *call, struct cudaPitchedPtr memory, int byte,
                            struct cudaExtent extent, Form form)
{
    static const Use use = {"destination", "sets", "of"};
    if (extent_is_empty(extent))
        return cudaSuccess;
    Stream *stream = need_stream(call, form.stream);
    need_pitches(call, &use, memory, extent, cudaErrorInvalidValue);
    if (extent.height > memory.ysize)
        call_fail(call, cudaErrorInvalidValue, "it sets %zu rows, where the ysize is %zu",
                  extent.height, memory.ysize);
    /* CUDA ignores the pitch of a single row. */
    if (extent.height == 1 && extent.depth == 1)
        memory.pitch = 0;
    Box box = need_box(call, &use, memory, make_cudaPos(0, 0, 0), extent);
    if (!box.region)
        return fail_wrong_memory(call, NULL, "device, managed or pinned memory");
    for (size_t z = 0; z < extent.depth; z++)
        transfer_fill(stream, box_layer(box, z), byte, extent.width, extent.height, call->caller);
    /* Even plain cudaMemset waits only for memory that the host can see. */
    if (form.is_async || is_device_memory(box.region))
        return cudaSuccess;
    return wait_for_stream(call, stream);
}

static cudaError_t fill_rows(Call *call, Rows to, int byte, size_t width, size_t height, Form form)
{
    struct cudaPitchedPtr memory = make_cudaPitchedPtr(to.start, to.pitch, width, height);
    return fill_box(call, memory, byte, make_cudaExtent(width, height, 1), form);
}

cudaError_t cudaMemset(void *to, int byte, size_t size)
{
    ENTER(call);
    return fill_rows(&call, (Rows){to, size}, byte, size, 1, PLAIN);
}

cudaError_t cudaMemsetAsync(void *to, int byte, size_t size, cudaStream_t stream)
{
    ENTER(call);
    return fill_rows(&call, (Rows){to, size}, byte, size, 1, ASYNC(stream));
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height)
{
    ENTER(call);
    return fill_rows(&call, (Rows){to, pitch}, byte, width, height, PLAIN);
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height,
                              cudaStream_t stream)
{
    ENTER(call);
    return fill_rows(&call, (Rows){to, pitch}, byte, width, height, ASYNC(stream));
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int byte, struct cudaExtent extent)
{
    ENTER(call);
    return fill_box(&call, to, byte, extent, PLAIN);
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int byte, struct cudaExtent extent,
                              cudaStream_t stream)
{
    ENTER(call);
    return fill_box(&call, to, byte, extent, ASYNC(stream));
}
