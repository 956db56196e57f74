#include "myproj/vector_add.cuh"

void vector_add_cpu(const float *a, const float *b, float *sum, size_t n)
{
    for (size_t i = 0; i < n; i++)
        sum[i] = a[i] + b[i];
}

#ifndef HAVE_CUDA /* vector_add.cu is not built, so the GPU calls can only say so */
DeviceStatus vector_add(const float *a, const float *b, float *sum, size_t n)
{
    return vector_add_device(a, b, sum, n, NULL);
}

DeviceStatus vector_add_device(const float *d_a, const float *d_b, float *d_sum, size_t n,
    struct CUstream_st *stream)
{
    (void)d_a, (void)d_b, (void)d_sum, (void)n, (void)stream;
    return DEVICE_ABSENT;
}
#endif
