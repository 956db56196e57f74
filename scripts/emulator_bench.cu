/* For scripts/benchmark. As CUDA it times two kernels, and as C the plain loops that they replace.
 * It checks each result, and prints the median times in milliseconds. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 256, TILE = 16, LENGTH = 1000000, RUNS = 15 };

typedef void Work(const float *a, const float *b, float *c, int n);

#ifdef __CUDACC__

__global__ void multiply_kernel(const float *a, const float *b, float *c, int n)
{
    __shared__ float tile_a[TILE][TILE], tile_b[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
    float sum = 0;
    for (int t = 0; t < n; t += TILE) {
        tile_a[y][x] = a[row * n + t + x];
        tile_b[y][x] = b[(t + y) * n + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += tile_a[y][k] * tile_b[k][x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

__global__ void add_kernel(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = a[i] + b[i];
}

static void multiply(const float *a, const float *b, float *c, int n)
{
    multiply_kernel<<<dim3(n / TILE, n / TILE), dim3(TILE, TILE)>>>(a, b, c, n);
    cudaDeviceSynchronize();
}

static void add(const float *a, const float *b, float *c, int n)
{
    add_kernel<<<(n + 255) / 256, 256>>>(a, b, c, n);
    cudaDeviceSynchronize();
}

static float *allocate(size_t count)
{
    float *memory = NULL;
    cudaMallocManaged(&memory, count * sizeof *memory);
    return memory;
}

#else

__attribute__((noinline)) void multiply(const float *a, const float *b, float *c, int n)
{
    for (int row = 0; row < n; row++) {
        for (int column = 0; column < n; column++) {
            float sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[row * n + k] * b[k * n + column];
            c[row * n + column] = sum;
        }
    }
}

__attribute__((noinline)) void add(const float *a, const float *b, float *c, int n)
{
    for (int i = 0; i < n; i++)
        c[i] = a[i] + b[i];
}

static float *allocate(size_t count)
{
    return malloc(count * sizeof(float));
}

#endif

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static int compare(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double median_time(Work *work, int n, size_t count, float expected)
{
    float *a = allocate(count), *b = allocate(count), *c = allocate(count);
    for (size_t i = 0; i < count; i++) {
        a[i] = 2;
        b[i] = 3;
    }
    double times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        double start = milliseconds();
        work(a, b, c, n);
        times[run] = milliseconds() - start;
    }
    for (size_t i = 0; i < count; i++)
        if (c[i] != expected)
            exit(1);
    qsort(times, RUNS, sizeof *times, compare);
    return times[RUNS / 2];
}

/* An argument sets the length of the vectors. */
int main(int argc, char **argv)
{
    int length = argc > 1 ? atoi(argv[1]) : LENGTH;
    printf("%.3f ", median_time(multiply, SIDE, SIDE * SIDE, 6 * SIDE));
    printf("%.3f\n", median_time(add, length, (size_t)length, 5));
    return 0;
}
