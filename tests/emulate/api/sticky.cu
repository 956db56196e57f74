// ignore: out-of-bounds,host-pointer
// What each call returns after a kernel's fault, before and after cudaDeviceReset.
#include <cuda_profiler_api.h>

#include <thread>

#include "case.h"

__device__ int variable;

__global__ void store(int *number)
{
    *number = 1;
}

static void CUDART_CB ignore(void *)
{
}

static void CUDART_CB ignore_status(cudaStream_t, cudaError_t, void *)
{
}

static int *device, *pinned, *managed, number;
static cudaStream_t stream;
static cudaEvent_t event;

static void device_calls()
{
    cudaDeviceProp properties;
    cudaFuncCache cache;
    unsigned flags;
    size_t size;
    char bus[32];
    CALL(cudaDriverGetVersion(&number));
    CALL(cudaRuntimeGetVersion(&number));
    CALL(cudaGetDeviceCount(&number));
    CALL(cudaGetDevice(&number));
    CALL(cudaSetDevice(0));
    CALL(cudaSetDevice(99));
    CALL(cudaGetDeviceProperties(&properties, 0));
    CALL(cudaChooseDevice(&number, &properties));
    CALL(cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, 0));
    CALL(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
    CALL(cudaDeviceCanAccessPeer(&number, 0, 0));
    CALL(cudaGetDeviceFlags(&flags));
    CALL(cudaSetDeviceFlags(0));
    CALL(cudaDeviceGetLimit(&size, cudaLimitStackSize));
    CALL(cudaDeviceSetLimit(cudaLimitStackSize, 2048));
    CALL(cudaDeviceGetCacheConfig(&cache));
    CALL(cudaDeviceGetStreamPriorityRange(&number, &number));
    CALL(cudaProfilerStop());
    CALL(cudaDeviceSynchronize());
}

static void memory_calls()
{
    cudaPointerAttributes attributes;
    size_t size;
    void *p = &number;
    CALL(cudaMalloc(&p, 4));
    VALUE(p == NULL);
    CALL(cudaMalloc(&p, 0));
    CALL(cudaMallocHost(&p, 4));
    CALL(cudaMallocManaged(&p, 4));
    CALL(cudaMemGetInfo(&size, &size));
    CALL(cudaPointerGetAttributes(&attributes, device));
    CALL(cudaHostGetDevicePointer(&p, pinned, 0));
    number = 5;
    CALL(cudaMemcpy(&number, device, 4, cudaMemcpyDeviceToHost));
    VALUE(number);
    CALL(cudaMemcpy(&number, device, 0, cudaMemcpyDeviceToHost));
    CALL(cudaMemcpy(&size, &number, 4, cudaMemcpyHostToHost));
    CALL(cudaMemcpyAsync(device, pinned, 4, cudaMemcpyHostToDevice, stream));
    CALL(cudaMemset(device, 0, 4));
    CALL(cudaMemcpyToSymbol(variable, &number, 4));
    CALL(cudaGetSymbolAddress(&p, variable));
    CALL(cudaFree(NULL));
    CALL(cudaFree(device));
    CALL(cudaFree(managed));
    CALL(cudaFreeHost(pinned));
}

static void stream_calls()
{
    cudaFuncAttributes attributes;
    cudaStream_t new_stream;
    cudaEvent_t new_event;
    unsigned flags;
    float time;
    LAUNCH(store<<<1, 1>>>(device));
    LAUNCH(store<<<1, 2048>>>(device));
    CALL(cudaFuncGetAttributes(&attributes, store));
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, store, 32, 0));
    CALL(cudaStreamCreate(&new_stream));
    CALL(cudaStreamGetFlags(stream, &flags));
    CALL(cudaStreamQuery(stream));
    CALL(cudaStreamSynchronize(stream));
    CALL(cudaStreamWaitEvent(stream, event));
    CALL(cudaLaunchHostFunc(stream, ignore, NULL));
    CALL(cudaStreamAddCallback(stream, ignore_status, NULL, 0));
    CALL(cudaEventCreate(&new_event));
    CALL(cudaEventQuery(event));
    CALL(cudaEventSynchronize(event));
    CALL(cudaEventElapsedTime(&time, event, event));
    CALL(cudaEventRecord(event));
    CALL(cudaEventDestroy(event));
}

int main()
{
    cudaMalloc(&device, 4);
    cudaMallocHost(&pinned, 4);
    cudaMallocManaged(&managed, 4);
    cudaStreamCreate(&stream);
    cudaEventCreate(&event);
    cudaEventRecord(event);
    cudaMemset(device, 0, 4);
    store<<<1, 1>>>(NULL);
    number = 5;
    VALUE(cudaMemcpy(&number, device, 4, cudaMemcpyDeviceToHost));
    VALUE(number);
    VALUE(cudaPeekAtLastError());
    VALUE(cudaGetLastError());
    VALUE(cudaGetLastError());
    std::thread([] {
        VALUE(cudaGetLastError());
        VALUE(cudaDeviceSynchronize());
    }).join();
    device_calls();
    stream_calls();
    memory_calls();
    CALL(cudaStreamDestroy(stream));

    CALL(cudaDeviceReset());
    CALL(cudaGetDeviceCount(&number));
    CALL(cudaSetDevice(0));
    CALL(cudaMalloc(&device, 4));
    LAUNCH(store<<<1, 1>>>(device));
    CALL(cudaDeviceSynchronize());
    CALL(cudaDeviceReset());
    CALL(cudaMalloc(&device, 4));
}
