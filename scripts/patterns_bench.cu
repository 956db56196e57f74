// Times the kernel patterns on 2^28 random floats. scripts/benchmark builds it in a project.
#include <algorithm>
#include <cub/device/device_reduce.cuh>
#include <random>
#include <vector>

#include "../src/cuda_check.h"
#include "../tests/check.h"
#include "myproj/my_grid2d.cuh"
#include "myproj/my_map.cuh"
#include "myproj/my_reduce.cuh"

#define MUST(call) check(!CUDA_FAILED(call), __FILE__, __LINE__, device_error())

constexpr size_t side = 1 << 14, n = side * side, bytes = n * sizeof(float);

// Prints and returns the bandwidth in GB/s, from the median of 31 timings.
template <typename Work> static double measure(const char *name, int arrays, double base, Work work)
{
    cudaEvent_t start, stop;
    MUST(cudaEventCreate(&start));
    MUST(cudaEventCreate(&stop));
    std::vector<float> ms(31);
    for (float &each : ms) {
        work();
        MUST(cudaEventRecord(start));
        work();
        MUST(cudaEventRecord(stop));
        MUST(cudaEventSynchronize(stop));
        MUST(cudaEventElapsedTime(&each, start, stop));
    }
    std::sort(ms.begin(), ms.end());
    double rate = arrays * double(bytes) / ms[15] / 1e6;
    printf("  %-20s %8.4f ms %8.1f GB/s %6.3fx\n", name, ms[15], rate, base ? rate / base : 1);
    return rate;
}

int main()
{
    need_gpu();
    std::vector<float> data(n);
    std::mt19937 engine;
    std::generate(data.begin(), data.end(), [&] { return float(engine() >> 8) / (1 << 24); });
    float *d_a, *d_b, *d_out, sum;
    for (float **array : {&d_a, &d_b, &d_out}) {
        MUST(cudaMalloc(array, bytes));
        MUST(cudaMemcpy(*array, data.data(), bytes, cudaMemcpyHostToDevice));
    }
    size_t room = bytes;
    double copy = measure("device copy", 2, 0, [&] {
        MUST(cudaMemcpyAsync(d_out, d_a, bytes, cudaMemcpyDeviceToDevice));
    });
    measure("map", 2, copy, [&] { CHECK_DEVICE(my_map_device(d_a, d_out, n, nullptr)); });
    measure("grid2d", 3, copy,
            [&] { CHECK_DEVICE(my_grid2d_device(d_a, d_b, d_out, side, side, nullptr)); });
    double cub = measure("cub::DeviceReduce", 1, 0,
                         [&] { MUST(cub::DeviceReduce::Sum(d_b, room, d_a, d_out, int(n))); });
    measure("reduce", 1, cub, [&] { CHECK_DEVICE(my_reduce_device(d_a, n, d_out, nullptr)); });
    MUST(cudaMemcpy(&sum, d_out, sizeof sum, cudaMemcpyDeviceToHost));
    CHECK(is_close(sum, my_reduce_cpu(data.data(), n), 2e-5));
}
