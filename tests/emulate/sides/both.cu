// Declarations that depend on __CUDA_ARCH__, and that one program can hold for both sides.
#include <stdio.h>

#ifndef __CUDA_ARCH__
#include <sstream>
#endif

#ifdef __CUDA_ARCH__
#define PORTABLE __host__ __device__ __forceinline__
#define ON_DEVICE __device__
#define THREADS 4
#else
#define PORTABLE static inline
#define ON_DEVICE
#define THREADS 1
#endif

// Only kernels use these, so the host's other values do no harm.
constexpr int threads = THREADS, twice = 2 * threads;
typedef struct {
    int items[twice];
} Tile;

struct Point {
    int x, y;
#ifndef __CUDA_ARCH__
  private:
    static const char *comma()
    {
        return ",";
    }

  public:
    std::string text() const
    {
        std::ostringstream out;
        out << x << comma() << y;
        return out.str();
    }
#endif
};

#ifndef __CUDA_ARCH__
namespace host
{
enum Word { HELLO = 7 };
struct Counter {
    int count = HELLO;
} counter;
} // namespace host
#endif

namespace lab
{
#ifdef __CUDA_ARCH__
__device__ int side(int base)
{
    return base + 1;
}
#else
int side(int base)
{
    return base + 2;
}
#endif
} // namespace lab

#if __CUDA_ARCH__ >= 700
__device__ int generation = 2;
__device__ float widen(float x)
{
    return 2 * x;
}
#else
__device__ int generation = 1;
__device__ double widen(double x)
{
    return x;
}
#endif

PORTABLE int square(int x)
{
    return x * x;
}

ON_DEVICE int calls()
{
    static int count;
    return ++count;
}

__global__ void __launch_bounds__(THREADS) fill(int *out)
{
    out[0] = sizeof(Tile);
    out[1] = widen(generation);
#ifdef __CUDA_ARCH__
    out[2] = lab::side(square(3));
    out[3] = calls();
#endif
}

int main()
{
    int *out;
    cudaMallocManaged(&out, 4 * sizeof *out);
    fill<<<1, 1>>>(out);
    cudaDeviceSynchronize();
    printf("%d %d %d %d", out[0], out[1], out[2], out[3]);
    cudaFree(out);
#ifndef __CUDA_ARCH__
    Point point = {lab::side(square(4)), host::counter.count};
    printf(" %s %d\n", point.text().c_str(), calls());
#endif
}
