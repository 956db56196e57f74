// Order between blocks, between streams, and between the device and the host.
#include <atomic>

#include "twin.cuh"

__device__ unsigned tickets;

__global__ void last_block_sums(int *parts, int *total, bool bug)
{
    __shared__ bool is_last;
    if (threadIdx.x == 0) {
        parts[blockIdx.x] = blockIdx.x; // finds race
        if (!bug)
            __threadfence();
        is_last = atomicInc(&tickets, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (!is_last)
        return;
    int part = parts[threadIdx.x]; // finds race
    atomicAdd(total, part);
    if (threadIdx.x == 0)
        tickets = 0;
}

__global__ void locked(int *lock, int *total, bool bug)
{
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    __threadfence();
    *total += 1; // finds race
    if (!bug)
        __threadfence();
    atomicExch(lock, 0);
}

// Each block waits for the next, which has not started, and then reads the last block's data.
__global__ void relay(int *data, int *flags, bool bug)
{
    unsigned last = gridDim.x - 1;
    if (blockIdx.x == last)
        data[last] = 7; // finds race
    else
        while (atomicAdd(flags + blockIdx.x + 1, 0) == 0) {
        }
    if (blockIdx.x == 0)
        data[0] = data[last]; // finds race
    if (!bug)
        __threadfence();
    atomicExch(flags + blockIdx.x, 1);
}

__global__ void wait_for_flag(volatile int *flag, int *data, bool bug)
{
    if (threadIdx.x == 0) {
        while (!*flag) {
        }
        data[1] = data[0]; // finds race
    } else if (threadIdx.x == 40) {
        if (!bug)
            data[0] = 5;
        __threadfence_block();
        *flag = 1;
        if (bug)
            data[0] = 6; // finds race
    }
}

__global__ void largest(int *bits, bool bug)
{
    int seen = *bits, guess;
    do {
        guess = seen;
        seen = atomicCAS(bits, guess, max(guess, (int)threadIdx.x));
    } while (seen != guess);
    if (bug)
        atomicAdd_block(bits + 1, 1); // finds race
}

__global__ void produce(int *data)
{
    data[threadIdx.x] = 1; // finds race
}

__global__ void consume(const int *data, int *sum)
{
    int value = data[threadIdx.x]; // finds race
    atomicAdd(sum, value);
}

static void two_streams(bool bug)
{
    int *data = filled(8, 0), *sum = filled(1, 0);
    cudaStream_t first, second;
    cudaEvent_t made;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaEventCreate(&made);
    produce<<<1, 8, 0, first>>>(data);
    cudaEventRecord(made, first);
    if (!bug)
        cudaStreamWaitEvent(second, made);
    consume<<<1, 8, 0, second>>>(data, sum);
    cudaStreamSynchronize(second);
    EXPECT(*sum == 8 && data[7] == 1);
}

__global__ void set(int *word)
{
    *word = 9;
}

static void host_too_early(bool bug)
{
    int *managed = filled(1, 0), *pinned;
    set<<<1, 1>>>(managed);
    if (!bug)
        cudaDeviceSynchronize();
    printf("%d\n", *managed); // finds missing-sync
    cudaMallocHost(&pinned, sizeof(int));
    cudaMemcpyAsync(pinned, managed, sizeof(int), cudaMemcpyDefault);
    if (!bug)
        cudaStreamSynchronize(0);
    printf("%d\n", *pinned); // finds missing-sync
    cudaDeviceSynchronize();
    cudaMemcpyAsync(managed, pinned, sizeof(int), cudaMemcpyDefault);
    while (!bug && cudaStreamQuery(0) == cudaErrorNotReady) {
    }
    *pinned = 0; // finds missing-sync
}

static void told_by_callback(bool bug)
{
    static std::atomic<bool> is_done;
    int *managed = filled(1, 0);
    set<<<1, 1>>>(managed);
    auto tell = [](void *) { is_done = true; };
    cudaLaunchHostFunc(0, tell, nullptr);
    while (!is_done) {
    }
    EXPECT(*managed == 9);
}

__global__ void add_one(int *word)
{
    atomicAdd_system(word, 1);
}

static void shares_atomics(bool bug)
{
    int *managed = filled(1, 0), guess;
    add_one<<<1, 1>>>(managed);
    do {
        guess = *managed;
    } while (!__sync_bool_compare_and_swap(managed, guess, guess + 1));
    cudaDeviceSynchronize();
    EXPECT(*managed == 2);
}

int main(int argc, char **)
{
    bool bug = argc > 1;
    int *totals = filled(4, 0), *data = filled(6, 0);
    last_block_sums<<<8, 8>>>(filled(8, 0), totals, bug);
    locked<<<3, 40>>>(filled(1, 0), totals + 1, bug);
    relay<<<4, 1>>>(data, filled(4, 0), bug);
    wait_for_flag<<<1, 64>>>(filled(1, 0), data + 4, bug);
    largest<<<2, 8>>>(totals + 2, bug);
    finish(bug);
    EXPECT(totals[0] == 28 && totals[1] == 120 && totals[2] == 7 && data[0] == 7 && data[5] == 5);
    two_streams(bug);
    finish(bug);
    told_by_callback(bug);
    shares_atomics(bug);
    host_too_early(bug);
    finish(bug);
}
