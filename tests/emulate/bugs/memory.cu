#include "twin.cuh"

__constant__ int table[4] = {1, 2, 3, 4};
__device__ int counts[4], neighbour[4];
__managed__ int managed[4];

__global__ void one_too_many(int *data, int n, bool bug)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n + bug)
        data[i] = i; // finds out-of-bounds
}

// The overrun is far longer than the array, and still meets no other.
__global__ void no_test(const int *from, int *to)
{
    int value = from[blockIdx.x * blockDim.x + threadIdx.x]; // finds out-of-bounds
    if (blockIdx.x + threadIdx.x == 0)
        *to = value;
}

__global__ void stencil(const int *from, int *to, bool bug)
{
    int i = threadIdx.x;
    if (i > 0 || bug)
        to[i] = from[i - 1]; // finds out-of-bounds
}

__global__ void every_space(int *out, int last)
{
    __shared__ int first[4], second[4];
    extern __shared__ int sized_at_launch[];
    int local[4] = {}, *heap = (int *)malloc(4 * sizeof(int)), *pointer = first;
    second[0] = neighbour[0];
    pointer[last] = 1; // finds out-of-bounds
    sized_at_launch[last] = 1; // finds out-of-bounds
    counts[last] = 1; // finds out-of-bounds
    managed[last] = 1; // finds out-of-bounds
    heap[last] = 1; // finds out-of-bounds
    out[0] = table[last] + second[0]; // finds out-of-bounds
    out[1] = local[last]; // finds out-of-bounds
    free(heap);
}

__global__ void next_row(int *out, int column)
{
    __shared__ int grid[4][4];
    grid[1][column] = 1; // finds out-of-bounds
    *out = 1;
}

__global__ void read_first(const int *from, int *to)
{
    *to = *from; // finds use-after-free
}

__global__ void accumulate(int *sums, bool bug)
{
    __shared__ int part[8];
    if (threadIdx.x < 6 || !bug)
        part[threadIdx.x] = 1;
    __syncthreads();
    int value = part[threadIdx.x]; // finds uninitialized
    sums[threadIdx.x] += value; // finds uninitialized
}

struct Padded {
    char letter;
    double number;
};

__global__ void copy_padded(Padded *pair)
{
    pair[0].letter = 'a';
    pair[0].number = 1;
    pair[1] = pair[0];
}

static void overruns(bool bug)
{
    int *data, *out = filled(8, 0);
    cudaMalloc(&data, 10 * sizeof(int));
    one_too_many<<<3, 4>>>(data, 10, bug);
    no_test<<<bug ? 1024 : 1, bug ? 256 : 10>>>(data, filled(1, 0));
    stencil<<<1, 8>>>(data, out, bug);
    every_space<<<1, 1, 4 * sizeof(int)>>>(out, 3 + bug);
    next_row<<<1, 1>>>(out + 2, 3 + bug);
    finish(bug);
    EXPECT(out[0] == 4 && out[7] == 6 && managed[3] == 1);
    if (bug)
        cudaFree(data);
    read_first<<<1, 1>>>(data, out);
    finish(bug);
}

static void unwritten(bool bug)
{
    int *sums, host[8];
    Padded *pair;
    cudaMalloc(&sums, sizeof host);
    cudaMemset(sums, 0, bug ? 8 : sizeof host);
    accumulate<<<1, 8>>>(sums, bug);
    cudaMalloc(&pair, 2 * sizeof *pair);
    copy_padded<<<1, 1>>>(pair);
    cudaMemcpy(host, sums, sizeof host, cudaMemcpyDeviceToHost);
    EXPECT(host[7] == 1);
}

static void from_the_host(bool bug)
{
    int host = 0, *device;
    cudaMalloc(&device, sizeof host);
    cudaMemset(device, 0, sizeof host);
    if (bug)
        host = *device; // finds device-pointer
    else
        cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
    if (bug)
        counts[0] = host; // finds device-pointer
    int *copy = (int *)malloc(bug ? 64 : 64 * sizeof(int)), **rows;
    cudaMemcpy(copy, filled(64, 1), 64 * sizeof(int), cudaMemcpyDefault); // finds out-of-bounds
    cudaMalloc(&rows, sizeof *rows);
    cudaMalloc(bug ? &rows[0] : &copy, 4); // finds device-pointer
    if (bug)
        free(device); // finds device-pointer
}

int main(int argc, char **)
{
    bool bug = argc > 1;
    overruns(bug);
    unwritten(bug);
    from_the_host(bug);
    stencil<<<1, bug ? 2048 : 1>>>(nullptr, nullptr, false); // finds unchecked-error
    finish(bug);
}
