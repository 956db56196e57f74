/* Every copy is made into a three-dimensional one. With unified addressing CUDA goes by where the
 * pointers are, and the kind only rules out ordinary host memory on a side that it calls the
 * device. */
#include "copies.h"

#include <string.h>

#include "boxes.h"
#include "streams.h"

static const Use into = {"destination", "copies", "into"};
static const Use out_of = {"source", "copies", "out of"};

static cudaError_t need_direction(Call *call, const Region *to, const Region *from,
                                  enum cudaMemcpyKind kind)
{
    static const char *const names[] = {
        [cudaMemcpyHostToDevice] = "cudaMemcpyHostToDevice",
        [cudaMemcpyDeviceToHost] = "cudaMemcpyDeviceToHost",
        [cudaMemcpyDeviceToDevice] = "cudaMemcpyDeviceToDevice",
    };
    bool is_within_device = kind == cudaMemcpyDeviceToDevice;
    bool bad_to = !to && (is_within_device || kind == cudaMemcpyHostToDevice);
    bool bad_from = !from && (is_within_device || kind == cudaMemcpyDeviceToHost);
    if (!bad_to && !bad_from)
        return call->error;
    const char *role = out_of.role;
    if (bad_to)
        role = into.role;
    const char *hint = "";
    if (!is_within_device && (to || from))
        hint = "; is the direction swapped, or the pointers? The destination comes first";
    return call_fail(call, cudaErrorInvalidValue,
                     "the %s is ordinary host memory, where %s needs device memory%s", role,
                     names[kind], hint);
}

/* Measured on a GPU, but for one case. An Async copy from ordinary host memory did not wait there.
 * CUDA's manual says that it might, so a program that leans on it gets the benefit of the doubt. */
static bool makes_host_wait(const Region *to, const Region *from, Form form)
{
    if (!to || !from)
        return true;
    if (is_pinned_memory(to) && is_pinned_memory(from))
        return true;
    if (is_device_memory(to) && is_device_memory(from))
        return false;
    return !form.is_async;
}

static void note_overlap(const Call *call, Box to, Box from, struct cudaExtent extent)
{
    if (extent.height > 1 || extent.depth > 1)
        return;
    uintptr_t distance = (uintptr_t)to.rows.start - (uintptr_t)from.rows.start;
    if (distance == 0)
        return;
    if (distance < extent.width || -distance < extent.width)
        report_note(call->caller,
                    "%s's source and destination overlap, so a GPU's result is undefined",
                    call->name);
}

/* A kernel can hand the host a variable's address, in a pointer that the host then copies out. */
static void learn_addresses(const char *copied, size_t size)
{
    enum { LONGEST_SEARCHED = 1024 };
    const void *address;
    for (size_t at = 0; at < LONGEST_SEARCHED && at + sizeof address <= size;
         at += sizeof address) {
        memcpy(&address, copied + at, sizeof address);
        Region *region = region_at(address);
        if (region)
            region->is_address_known = true;
    }
}

static cudaError_t copy_box(Call *call, const struct cudaMemcpy3DParms *copy, Form form)
{
    struct cudaExtent extent = copy->extent;
    if (extent_is_empty(extent))
        return call->error;
    if ((unsigned)copy->kind > cudaMemcpyDefault)
        return call_fail(call, cudaErrorInvalidMemcpyDirection,
                         "%d is not a cudaMemcpyKind; are the arguments in order?",
                         (int)copy->kind);
    Stream *stream = need_stream(call, form.stream);
    need_pitches(call, &into, copy->dstPtr, extent, cudaErrorInvalidPitchValue);
    need_pitches(call, &out_of, copy->srcPtr, extent, cudaErrorInvalidPitchValue);
    Box to = need_box(call, &into, copy->dstPtr, copy->dstPos, extent);
    Box from = need_box(call, &out_of, copy->srcPtr, copy->srcPos, extent);
    if (need_direction(call, to.region, from.region, copy->kind))
        return call->error;
    note_overlap(call, to, from, extent);

    /* A wait before the copy too, since after a kernel's fault nothing is copied. */
    bool waits = makes_host_wait(to.region, from.region, form);
    if (waits && wait_for_stream(call, stream))
        return call->error;
    for (size_t z = 0; z < extent.depth; z++)
        transfer_copy(stream, box_layer(to, z), box_layer(from, z), extent.width, extent.height,
                      call->caller);
    if (from.region)
        learn_addresses(to.rows.start, extent.width);
    if (waits)
        wait_for_stream(call, stream);
    return call->error;
}

static cudaError_t copy_rows(Call *call, Rows to, Rows from, size_t width, size_t height,
                             enum cudaMemcpyKind kind, Form form)
{
    struct cudaMemcpy3DParms copy = {
        .dstPtr = {.ptr = to.start, .pitch = to.pitch},
        .srcPtr = {.ptr = from.start, .pitch = from.pitch},
        .extent = {width, height, 1},
        .kind = kind,
    };
    return copy_box(call, &copy, form);
}

cudaError_t copy_range(Call *call, void *to, const void *from, size_t size,
                       enum cudaMemcpyKind kind, Form form)
{
    return copy_rows(call, (Rows){to, size}, (Rows){(void *)from, size}, size, 1, kind, form);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind)
{
    ENTER(call);
    return copy_range(&call, to, from, size, kind, PLAIN);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    ENTER(call);
    return copy_range(&call, to, from, size, kind, ASYNC(stream));
}

static cudaError_t copy_peer(Call *call, void *to, int to_device, const void *from, int from_device,
                             size_t size, Form form)
{
    if (size == 0)
        return cudaSuccess;
    need_device_number(call, to_device);
    need_device_number(call, from_device);
    return copy_range(call, to, from, size, cudaMemcpyDeviceToDevice, form);
}

cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t size)
{
    ENTER(call);
    return copy_peer(&call, to, to_device, from, from_device, size, PLAIN);
}

cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device,
                                size_t size, cudaStream_t stream)
{
    ENTER(call);
    return copy_peer(&call, to, to_device, from, from_device, size, ASYNC(stream));
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, enum cudaMemcpyKind kind)
{
    ENTER(call);
    return copy_rows(&call, (Rows){to, to_pitch}, (Rows){(void *)from, from_pitch}, width, height,
                     kind, PLAIN);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream)
{
    ENTER(call);
    return copy_rows(&call, (Rows){to, to_pitch}, (Rows){(void *)from, from_pitch}, width, height,
                     kind, ASYNC(stream));
}

static cudaError_t copy_3d(Call *call, const struct cudaMemcpy3DParms *copy, Form form)
{
    if (!copy)
        return call_fail(call, cudaErrorInvalidValue, "its parameters are NULL");
    if (copy->srcArray || copy->dstArray)
        return call_fail(call, cudaErrorInvalidValue,
                         "srcArray or dstArray is set; start from cudaMemcpy3DParms p = {0}");
    return copy_box(call, copy, form);
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy)
{
    ENTER(call);
    return copy_3d(&call, copy, PLAIN);
}

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, cudaStream_t stream)
{
    ENTER(call);
    return copy_3d(&call, copy, ASYNC(stream));
}
