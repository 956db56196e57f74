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

__device__ void count_up(float *numbers, int count)
{
    for (int i = 0; i < count; i++)
        numbers[i] = i; // finds out-of-bounds, given local
}

__global__ void lends_array(int *out, int count)
{
    float numbers[4] = {};
    count_up(numbers, count);
    *out = numbers[3];
}

__global__ void looks_left(const float *from, float *to, bool bug)
{
    if (threadIdx.x > 0 || bug)
        *to = from[threadIdx.x - 1]; // finds out-of-bounds, given unsigned
}

__global__ void by_reference(int &word)
{
    word = 2; // finds host-pointer, given reference
}

__device__ int table[4];
const int constants[4] = {1, 2, 3, 4};

__global__ void read_symbol(const int *from, int *to)
{
    *to = *from; // finds host-pointer, given symbol
}

__global__ void read_constant(const int from[], int *to)
{
    *to = from[threadIdx.x]; // finds host-pointer, given constant
}

int main(int argc, char **argv)
{
    bool bug = argc > 1;
    auto is = [&](const char *name) { return bug && strcmp(argv[1], name) == 0; };
    // No allocation succeeds after a fault.
    int *out = filled(1, 0), *more = filled(1, 0), *symbol = out;
    float *floats = filled(12, 1.0f);
    if (!is("symbol"))
        cudaGetSymbolAddress((void **)&symbol, table);
    forgets_to_unlock<<<3, 2>>>(filled(1, 0), is("lock"));
    waits_at_barrier<<<1, 64>>>(filled(1, 0), is("flag"));
    never_reaches_zero<<<1, 1>>>(filled(1, 0U), 8, is("loop") ? 0 : 2);
    uses_ptx<<<1, 1>>>(filled(1, 0U), is("ptx"));
    widen<<<1, 1>>>(floats, is("float4") ? 1 : 4);
    copy_wide<<<1, 1>>>(floats + 2 * is("source"), floats + 4 + is("target"));
    store<<<1, 1>>>(is("host") ? &argc : out);
    store_far<<<1, 1>>>(out, is("far") ? size_t{1} << 32 : 0);
    store_nowhere<<<1, 1>>>(is("null") ? nullptr : out);
    lends_array<<<1, 1>>>(out, 4 + is("local"));
    looks_left<<<1, 2>>>(floats, floats + 1, is("unsigned"));
    by_reference<<<1, 1>>>(is("reference") ? argc : *more);
    read_symbol<<<1, 1>>>(is("symbol") ? table : symbol, out);
    read_constant<<<1, 1>>>(is("constant") ? constants : symbol, out);
    recurses<<<1, 1>>>(out, is("recursion") ? -1 : 1);
    finish(bug);
    EXPECT(*out == 1 && *more == 2);
}
