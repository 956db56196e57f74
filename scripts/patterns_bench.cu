// Times gvgen's kernels beside NVIDIA's libraries, on random data, and checks their results.
// scripts/benchmark builds it in a project.
#include <algorithm>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_transform.cuh>
#include <cublas_v2.h>
#include <functional>
#include <random>
#include <vector>

#include "../src/cuda_check.h"
#include "../tests/check.h"
#include "../tests/check_arrays.h"
#include "myproj/my_grid2d.cuh"
#include "myproj/my_histogram.cuh"
#include "myproj/my_map.cuh"
#include "myproj/my_matmul.cuh"
#include "myproj/my_reduce.cuh"
#include "myproj/my_simple.cuh"
#include "myproj/my_stencil.cuh"
#include "myproj/vector_add.cuh"

#define MUST(call) check(!CUDA_FAILED(call), __FILE__, __LINE__, device_error())

using Work = std::function<void()>;
constexpr size_t side = 1 << 14, n = side * side, bytes = n * sizeof(float);
static std::vector<float> data(n);
static float *d_a, *d_b, *d_out;

template <typename T> static std::vector<T> fetched(const T *d_values, size_t count)
{
    std::vector<T> values(count);
    MUST(cudaMemcpy(values.data(), d_values, count * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
}

// The two take turns, and each time is the median of 101. Ours runs last, so its result stays.
// `work` is how much more it moves than theirs does.
static void compare(const char *name, Work ours, const char *rival, Work theirs, double work = 1)
{
    cudaEvent_t start, stop;
    MUST(cudaEventCreate(&start));
    MUST(cudaEventCreate(&stop));
    std::vector<float> ms[2];
    for (int turn = 0; turn < 2 * 101; turn++) {
        Work &run = turn % 2 ? ours : theirs;
        run();
        MUST(cudaEventRecord(start));
        run();
        MUST(cudaEventRecord(stop));
        MUST(cudaEventSynchronize(stop));
        MUST(cudaEventElapsedTime(&ms[turn % 2].emplace_back(), start, stop));
    }
    for (auto &times : ms)
        std::sort(times.begin(), times.end());
    printf("  %-32s %8.4f ms  %-22s %8.4f ms %6.3fx\n", name, ms[1][50], rival, ms[0][50],
           work * ms[0][50] / ms[1][50]);
}

static void time_vector_add(size_t count, int a_off, int b_off, int sum_off)
{
    float *a = d_a + a_off, *b = d_b + b_off, *sum = d_out + sum_off;
    CASE("vector_add %9zu, off %d %d %d", count, a_off, b_off, sum_off);
    compare(
        array_check.name, [&] { CHECK_DEVICE(vector_add_device(a, b, sum, count, nullptr)); },
        "cub::DeviceTransform",
        [&] {
            auto inputs = cuda::std::make_tuple(a, b);
            MUST(cub::DeviceTransform::Transform(inputs, sum, count, cuda::std::plus<float>()));
        });
    MUST(cudaMemset(sum, 0, count * sizeof(float)));
    CHECK_DEVICE(vector_add_device(a, b, sum, count, nullptr));
    std::vector<float> result = fetched(sum, count);
    CHECK_EACH(i, count, result[i], data[i + a_off] + data[i + b_off], 0);
}

static void time_beside_copy()
{
    Work copy = [] { MUST(cudaMemcpyAsync(d_out, d_a, bytes, cudaMemcpyDeviceToDevice)); };
    Work map = [] { CHECK_DEVICE(my_map_device(d_a, d_out, n, nullptr)); };
    Work simple = [] { CHECK_DEVICE(my_simple_device(d_a, d_out, n, nullptr)); };
    Work grid2d = [] { CHECK_DEVICE(my_grid2d_device(d_a, d_b, d_out, side, side, nullptr)); };
    Work stencil = [] { CHECK_DEVICE(my_stencil_device(d_a, d_out, 1024, 512, 512, nullptr)); };
    compare("map", map, "device copy", copy);
    compare("simple", simple, "device copy", copy);
    compare("grid2d", grid2d, "device copy", copy, 1.5);
    compare("stencil", stencil, "device copy", copy);
}

static void time_reduce()
{
    size_t room = bytes;
    Work ours = [] { CHECK_DEVICE(my_reduce_device(d_a, n, d_out, nullptr)); };
    Work theirs = [&] { MUST(cub::DeviceReduce::Sum(d_out + 64, room, d_a, d_out, int(n))); };
    compare("reduce", ours, "cub::DeviceReduce", theirs);
    CHECK(is_close(fetched(d_out, 1)[0], my_reduce_cpu(data.data(), n), 2e-5));
}

static void time_matmul()
{
    constexpr int m = 4096;
    const float one = 1, zero = 0;
    float *d_theirs = d_out + m * m;
    cublasHandle_t handle;
    CHECK(cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS);
    Work ours = [] { CHECK_DEVICE(my_matmul_device(d_a, d_b, d_out, m, m, m, nullptr)); };
    Work theirs = [&] {
        CHECK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, m, m, &one, d_b, m, d_a, m, &zero,
                          d_theirs, m) == CUBLAS_STATUS_SUCCESS);
    };
    compare("matmul 4096", ours, "cublasSgemm", theirs);
    std::vector<float> both = fetched(d_out, 2 * m * m);
    CASE("matmul");
    CHECK_EACH(i, m * m, both[i], both[m * m + i], 1e-4);
}

static void time_histogram(size_t count)
{
    std::vector<unsigned char> values(count);
    std::generate(values.begin(), values.end(), std::mt19937());
    auto *d_values = reinterpret_cast<unsigned char *>(d_a);
    auto *d_counts = reinterpret_cast<unsigned long long *>(d_out);
    MUST(cudaMemcpy(d_values, values.data(), count, cudaMemcpyHostToDevice));
    size_t room = bytes;
    Work ours = [&] { CHECK_DEVICE(my_histogram_device(d_values, count, d_counts, nullptr)); };
    Work theirs = [&] {
        MUST(cub::DeviceHistogram::HistogramEven(
            d_b, room, d_values, reinterpret_cast<unsigned *>(d_out), 257, 0, 256, int(count)));
    };
    CASE("histogram %zu", count);
    compare(array_check.name, ours, "cub::DeviceHistogram", theirs);
    unsigned long long expected[256];
    my_histogram_cpu(values.data(), count, expected);
    std::vector<unsigned long long> counts = fetched(d_counts, 256);
    CHECK_EACH(i, 256, counts[i], expected[i], 0);
}

int main()
{
    need_gpu();
    std::mt19937 engine;
    std::generate(data.begin(), data.end(), [&] { return float(engine() >> 8) / (1 << 24); });
    for (float **array : {&d_a, &d_b, &d_out}) {
        MUST(cudaMalloc(array, bytes));
        MUST(cudaMemcpy(*array, data.data(), bytes, cudaMemcpyHostToDevice));
    }
    for (size_t count : {1000000, 3000000, 10000000, 30000000, 102400000}) {
        time_vector_add(count, 0, 0, 0);
        time_vector_add(count, 1, 1, 1);
        time_vector_add(count, 1, 0, 0);
        time_vector_add(count, 0, 0, 1);
        time_vector_add(count, 1, 2, 3);
    }
    time_beside_copy();
    time_reduce();
    time_matmul();
    for (size_t count : {1 << 20, 1 << 24, 1 << 28})
        time_histogram(count);
}
