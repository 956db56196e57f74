// Each of these mistakes ends the run or faults the device, so the argument names one, as its
// line's comment does.
#include <string.h>

#include "twin.cuh"

__global__ void forgets_to_unlock(int *lock, bool bug)
{
    while (atomicCAS(lock, 0, 1) != 0) { // finds hang, given lock
    }
    if (!bug || blockIdx.x != 1)
        atomicExch(lock, 0);
}

__global__ void waits_at_barrier(volatile int *flag, bool bug)
{
    if (threadIdx.x == 1 && !bug)
        *flag = 1;
    if (threadIdx.x == 0)
        while (!*flag) { // finds hang, given flag
        }
    __syncthreads();
}

// clang-format off
__global__ void never_reaches_zero(unsigned *out, unsigned left, unsigned step)
{
    while (left != 0) left -= step; // finds hang, given loop
    *out = left;
}

__device__ int depth(int n) { volatile int room[64] = {}; return n == 0 ? 0 : depth(n - 1) + room[n % 64] + 1; } // finds out-of-bounds, given recursion
// clang-format on

__global__ void recurses(int *out, int n)
{
    *out = depth(n);
}

__global__ void uses_ptx(unsigned *out, bool bug)
{
    unsigned lane = threadIdx.x % 32;
    if (bug)
        asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane)); // finds unsupported, given ptx
    *out = lane;
}

__global__ void widen(float *data, int offset)
{
    float4 four = *reinterpret_cast<float4 *>(data + offset); // finds misaligned, given float4
    data[0] = four.w;
}

__global__ void copy_wide(const float *from, float *to)
{
    const float4 *wide = (const float4 *)from;
    float4 four = wide[0]; // finds misaligned, given source
    ((float4 *)to)[0] = four; // finds misaligned, given target
}

__global__ void store(int *word)
{
    *word = 1; // finds host-pointer, given host
}

__global__ void store_far(int *word, size_t index)
{
    word[index] = 1; // finds out-of-bounds, given far
}

__global__ void store_nowhere(int *word)
{
    *word = 1; // finds out-of-bounds, given null
}

int main(int argc, char **argv)
{
    bool bug = argc > 1;
    auto is = [&](const char *name) { return bug && strcmp(argv[1], name) == 0; };
    forgets_to_unlock<<<3, 2>>>(filled(1, 0), is("lock"));
    waits_at_barrier<<<1, 64>>>(filled(1, 0), is("flag"));
    never_reaches_zero<<<1, 1>>>(filled(1, 0U), 8, is("loop") ? 0 : 2);
    uses_ptx<<<1, 1>>>(filled(1, 0U), is("ptx"));
    float *floats = filled(12, 1.0f);
    widen<<<1, 1>>>(floats, is("float4") ? 1 : 4);
    copy_wide<<<1, 1>>>(floats + 2 * is("source"), floats + 4 + is("target"));
    int *out = filled(1, 0);
    store<<<1, 1>>>(is("host") ? &argc : out);
    store_far<<<1, 1>>>(out, is("far") ? size_t{1} << 32 : 0);
    store_nowhere<<<1, 1>>>(is("null") ? nullptr : out);
    recurses<<<1, 1>>>(out, is("recursion") ? -1 : 1);
    finish(bug);
    EXPECT(*out == 1);
}
