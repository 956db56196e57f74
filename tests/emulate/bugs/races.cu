#include "twin.cuh"

__global__ void multiply(const float *a, float *c, int n, bool bug)
{
    __shared__ float tile[8][8];
    int x = threadIdx.x, y = threadIdx.y;
    float sum = 0;
    for (int t = 0; t < n; t += 8) {
        tile[y][x] = a[y * n + t + x]; // finds race
        __syncthreads();
        for (int k = 0; k < 8; k++)
            sum += tile[y][k]; // finds race
        if (!bug)
            __syncthreads();
    }
    c[y * 8 + x] = sum;
}

// The reader of the first half runs before its writer, so that is no uninitialized read as well.
__global__ void reverse(int *data, bool bug)
{
    extern __shared__ int copy[];
    copy[threadIdx.x] = data[threadIdx.x]; // finds race
    if (!bug)
        __syncthreads();
    data[threadIdx.x] = copy[blockDim.x - 1 - threadIdx.x]; // finds race
}

__global__ void count(int *total, bool bug)
{
    if (bug)
        *total += 1; // finds race
    else
        atomicAdd(total, 1);
}

// In order, this gives the right answer.
__global__ void shift(const int *from, int *to)
{
    int value = from[blockIdx.x + 1]; // finds race
    __syncthreads();
    to[blockIdx.x] = value; // finds race
}

__global__ void raise_flag(int *flag, bool bug)
{
    if (bug || threadIdx.x == 0)
        *flag = 1; // finds race
}

__global__ void clear_and_count(int *total, bool bug)
{
    if (bug && blockIdx.x + threadIdx.x == 0)
        *total = 0; // finds race
    __syncthreads();
    atomicAdd(total, 1); // finds race
}

__global__ void bytes(char *text, bool bug)
{
    text[bug && threadIdx.x == 6 ? 5 : threadIdx.x] = 'a'; // finds race
}

struct Pair {
    double first, second[4];
};

__global__ void copy_struct(Pair *pairs, double *seen, bool bug)
{
    if (threadIdx.x == 0)
        pairs[0] = pairs[1]; // finds race
    if (!bug)
        __syncthreads();
    if (threadIdx.x == 1)
        *seen = pairs[0].second[2]; // finds race
}

__global__ void fill(short *data, bool bug)
{
    memset(data + 3 * threadIdx.x, 0, bug ? 7 : 6); // finds race
}

// Every thread has read the word before the last one writes it.
__global__ void read_then_write(int *word, int *seen, bool bug)
{
    seen[threadIdx.x] = *word; // finds race
    if (!bug)
        __syncthreads();
    __syncwarp();
    if (threadIdx.x == 63)
        *word = 2; // finds race
}

__global__ void in_step(int *sum, bool bug)
{
    __shared__ volatile int part[64];
    unsigned lane = threadIdx.x;
    part[lane] = 1;
    part[lane + 32] = 0;
    __syncwarp();
    for (unsigned step = 16; step > 0; step /= 2) {
        int other = part[lane + step]; // finds race
        if (!bug)
            __syncwarp();
        part[lane] = part[lane] + other; // finds race
        __syncwarp();
    }
    if (lane == 0)
        *sum = part[0];
}

__global__ void halves(int *data, bool bug)
{
    unsigned lane = threadIdx.x;
    data[lane] = lane; // finds race
    __syncwarp(lane < 16 ? 0xffff : 0xffff0000);
    data[32 + lane] = data[lane ^ (bug ? 16 : 8)]; // finds race
}

int main(int argc, char **)
{
    bool bug = argc > 1;
    float *a = filled(8 * 32, 1.0f), *c = filled(64, 0.0f);
    multiply<<<1, dim3(8, 8)>>>(a, c, 32, bug);
    int *data = filled(64, 1), *more = filled(65, 3), *totals = filled(5, 0);
    reverse<<<1, 64, 64 * sizeof(int)>>>(data, bug);
    count<<<4, 8>>>(totals, bug);
    shift<<<64, 1>>>(more, bug ? more : data);
    raise_flag<<<1, 2>>>(totals + 1, bug);
    clear_and_count<<<2, 4>>>(totals + 2, bug);
    bytes<<<1, 9>>>(filled(9, ' '), bug);
    double *seen = filled(1, 0.0);
    copy_struct<<<1, 2>>>(filled(2, Pair{1, {2, 3, 4, 5}}), seen, bug);
    fill<<<1, 2>>>(filled<short>(8, 1), bug);
    read_then_write<<<1, 64>>>(totals + 3, more, bug);
    in_step<<<1, 32>>>(totals + 4, bug);
    halves<<<1, 32>>>(more, bug);
    finish(bug);
    EXPECT(c[63] == 32 && data[5] == 3 && *seen == 4 && more[32] == 8);
    EXPECT(totals[0] == 32 && totals[1] == 1 && totals[2] == 8 && totals[4] == 32);
}
