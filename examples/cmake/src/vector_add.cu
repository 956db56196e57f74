#include "myproj/vector_add.cuh"

#include "cuda_check.h"

constexpr unsigned block_size = 256, batch_size = 3; // the fastest of those tried on an H200
constexpr size_t piece_size = size_t{1} << 22; // floats copied at a time from unpinned memory

// Adding is cheap, so memory sets the speed. Neighbouring threads take neighbouring floats, which
// the GPU fetches together. Each loads a batch before it stores any, so that the loads overlap.
__global__ void vector_add_kernel(const float *a, const float *b, float *sum, size_t n)
{
    // Widen before multiplying: CUDA's own indices have 32 bits, and large arrays overflow them.
    size_t first = size_t{blockIdx.x} * block_size * batch_size + threadIdx.x;
    float results[batch_size];
    for (unsigned k = 0; k < batch_size; k++) {
        size_t i = first + k * block_size;
        results[k] = i < n ? a[i] + b[i] : 0;
    }
    for (unsigned k = 0; k < batch_size; k++) {
        size_t i = first + k * block_size;
        if (i < n)
            sum[i] = results[k];
    }
}

DeviceStatus vector_add_device(const float *d_a, const float *d_b, float *d_sum, size_t n,
    cudaStream_t stream)
{
    if (n == 0)
        return DEVICE_OK; // a launch with no blocks is an error
    unsigned blocks = unsigned((n - 1) / (block_size * batch_size) + 1);
    vector_add_kernel<<<blocks, block_size, 0, stream>>>(d_a, d_b, d_sum, n);
    // A launch needs two checks. This one sees a launch that could not start; a fault while the
    // kernel runs shows only at the next synchronisation.
    CUDA_TRY(cudaGetLastError());
    return DEVICE_OK;
}

static bool is_pinned(const void *memory)
{
    cudaPointerAttributes attributes;
    return !CUDA_FAILED(cudaPointerGetAttributes(&attributes, memory)) &&
           attributes.type == cudaMemoryTypeHost && attributes.devicePointer == memory;
}

// Copy in, add, copy out. Going piece by piece handles arrays larger than the GPU's memory.
static DeviceStatus add_in_pieces(const float *a, const float *b, float *sum, size_t n,
    float *d_a, float *d_b)
{
    for (size_t done = 0; done < n; done += piece_size) {
        size_t count = n - done < piece_size ? n - done : piece_size;
        CUDA_TRY(cudaMemcpy(d_a, a + done, count * sizeof(float), cudaMemcpyHostToDevice));
        CUDA_TRY(cudaMemcpy(d_b, b + done, count * sizeof(float), cudaMemcpyHostToDevice));
        if (vector_add_device(d_a, d_b, d_a, count, nullptr) != DEVICE_OK)
            return DEVICE_FAILED;
        CUDA_TRY(cudaStreamSynchronize(nullptr));
        CUDA_TRY(cudaMemcpy(sum + done, d_a, count * sizeof(float), cudaMemcpyDeviceToHost));
    }
    return DEVICE_OK;
}

DeviceStatus vector_add(const float *a, const float *b, float *sum, size_t n)
{
    if (n == 0)
        return DEVICE_OK;
    // The kernel can use pinned memory where it lies, which keeps the bus busy in both directions.
    if (is_pinned(a) && is_pinned(b) && is_pinned(sum)) {
        if (vector_add_device(a, b, sum, n, nullptr) != DEVICE_OK)
            return DEVICE_FAILED;
        CUDA_TRY(cudaStreamSynchronize(nullptr));
        return DEVICE_OK;
    }
    size_t room = n < piece_size ? n : piece_size;
    float *d_both = nullptr;
    CUDA_TRY(cudaMalloc(&d_both, 2 * room * sizeof(float)));
    return cuda_free_after(add_in_pieces(a, b, sum, n, d_both, d_both + room), d_both);
}
