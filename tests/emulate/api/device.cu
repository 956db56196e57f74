// The device, streams, events and launches, used well and badly.
#include <cuda_profiler_api.h>
#include <string.h>

#include <thread>

#include "case.h"

__global__ void nothing()
{
}

__global__ void roomy()
{
}

__global__ void __launch_bounds__(128) bounded()
{
}

__global__ void add_one(int *number)
{
    *number += 1;
}

__global__ void use_heap()
{
    char *volatile bytes = (char *)malloc(8);
    free(bytes);
}

static void error_texts()
{
    for (int code = 0; code <= 10000; code++) {
        const char *name = cudaGetErrorName((cudaError_t)code);
        if (code == 10 || strncmp(name, "cuda", 4) == 0)
            printf("%d %s: %s\n", code, name, cudaGetErrorString((cudaError_t)code));
    }
}

static void last_error()
{
    cudaSetDevice(99);
    cudaSetDevice(0);
    VALUE(cudaPeekAtLastError());
    cudaMalloc(NULL, 1);
    VALUE(cudaPeekAtLastError());
    std::thread([] { VALUE(cudaGetLastError()); }).join();
    VALUE(cudaDeviceSynchronize());
    VALUE(cudaGetLastError());
    VALUE(cudaGetLastError());
}

static void properties()
{
    cudaDeviceProp p;
    int number = -5;
    char bus[32];
    CALL(cudaRuntimeGetVersion(&number));
    VALUE(number);
    CALL(cudaRuntimeGetVersion(NULL));
    CALL(cudaDriverGetVersion(NULL));
    CALL(cudaGetDeviceCount(NULL));
    CALL(cudaGetDevice(NULL));
    CALL(cudaGetDevice(&number));
    VALUE(number);
    CALL(cudaSetDevice(-1));
    CALL(cudaSetDevice(99));
    CALL(cudaGetDeviceProperties(NULL, 0));
    CALL(cudaGetDeviceProperties(&p, 99));
    CALL(cudaGetDeviceProperties(&p, 0));
    VALUE(p.warpSize);
    VALUE(p.maxThreadsPerBlock);
    VALUE(p.maxThreadsDim[1]);
    VALUE(p.maxThreadsDim[2]);
    VALUE(p.maxGridSize[0]);
    VALUE(p.maxGridSize[2]);
    VALUE(p.sharedMemPerBlock);
    VALUE(p.totalConstMem);
    VALUE(p.regsPerBlock);
    VALUE(p.memPitch);
    VALUE(p.textureAlignment);
    VALUE(p.unifiedAddressing && p.managedMemory && p.canMapHostMemory && p.cooperativeLaunch);
    CALL(cudaChooseDevice(&number, &p));
    CALL(cudaChooseDevice(&number, NULL));
    CALL(cudaDeviceGetAttribute(&number, cudaDevAttrMaxBlockDimZ, 0));
    VALUE(number);
    CALL(cudaDeviceGetAttribute(&number, cudaDevAttrMaxSharedMemoryPerBlock, 0));
    VALUE(number);
    CALL(cudaDeviceGetAttribute(&number, cudaDevAttrComputeCapabilityMajor, 0));
    VALUE(number == p.major);
    CALL(cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, 99));
    CALL(cudaDeviceGetAttribute(&number, (cudaDeviceAttr)0, 0));
    CALL(cudaDeviceGetAttribute(NULL, cudaDevAttrWarpSize, 0));
    CALL(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
    VALUE(strlen(bus));
    CALL(cudaDeviceGetPCIBusId(bus, 4, 0));
    CALL(cudaDeviceGetPCIBusId(bus, sizeof bus, 99));
    CALL(cudaDeviceCanAccessPeer(&number, 0, 0));
    VALUE(number);
    CALL(cudaDeviceCanAccessPeer(&number, 0, 99));
    CALL(cudaDeviceEnablePeerAccess(0, 0));
    CALL(cudaDeviceEnablePeerAccess(99, 0));
    CALL(cudaDeviceDisablePeerAccess(0));
    CALL(cudaDeviceDisablePeerAccess(99));
    CALL(cudaProfilerStart());
    CALL(cudaProfilerStop());
}

static void settings()
{
    unsigned flags;
    size_t limit;
    cudaFuncCache cache;
    cudaSharedMemConfig banks;
    CALL(cudaGetDeviceFlags(&flags));
    VALUE(flags);
    CALL(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    CALL(cudaGetDeviceFlags(&flags));
    VALUE(flags);
    CALL(cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));
    CALL(cudaSetDeviceFlags(1 << 20));
    CALL(cudaGetDeviceFlags(NULL));
    CALL(cudaDeviceGetLimit(&limit, cudaLimitStackSize));
    VALUE(limit);
    CALL(cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize));
    VALUE(limit);
    CALL(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20));
    CALL(cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize));
    VALUE(limit);
    CALL(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    CALL(cudaDeviceGetLimit(&limit, cudaLimitStackSize));
    VALUE(limit);
    CALL(cudaDeviceSetLimit(cudaLimitStackSize, 1 << 30));
    CALL(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 16 << 20));
    CALL(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, 0));
    CALL(cudaDeviceSetLimit(cudaLimitMaxL2FetchGranularity, 256));
    CALL(cudaDeviceSetLimit((cudaLimit)99, 1));
    CALL(cudaDeviceGetLimit(&limit, (cudaLimit)99));
    CALL(cudaDeviceGetLimit(NULL, cudaLimitStackSize));
    CALL(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    CALL(cudaDeviceGetCacheConfig(&cache));
    VALUE(cache);
    CALL(cudaDeviceSetCacheConfig((cudaFuncCache)9));
    CALL(cudaDeviceSetCacheConfig(cudaFuncCachePreferNone));
    CALL(cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeEightByte));
    CALL(cudaDeviceGetSharedMemConfig(&banks));
    VALUE(banks);
    CALL(cudaCtxResetPersistingL2Cache());
}

static void CUDART_CB times_ten(void *number)
{
    *(int *)number *= 10;
}

static void CUDART_CB add_status(cudaStream_t, cudaError_t status, void *number)
{
    *(int *)number += 100 + status;
}

static void CUDART_CB call_cuda(void *error)
{
    void *p;
    *(cudaError_t *)error = cudaMalloc(&p, 4);
}

static void streams()
{
    cudaStream_t stream;
    cudaStreamAttrValue value = {};
    cudaError_t inner = cudaSuccess;
    unsigned flags;
    int least, greatest, priority, *number;
    cudaMallocHost(&number, sizeof *number);
    CALL(cudaStreamCreate(NULL));
    CALL(cudaStreamCreateWithFlags(&stream, 8));
    CALL(cudaDeviceGetStreamPriorityRange(&least, &greatest));
    VALUE(least);
    CALL(cudaDeviceGetStreamPriorityRange(NULL, NULL));
    CALL(cudaStreamCreateWithPriority(&stream, cudaStreamDefault, 100));
    CALL(cudaStreamGetPriority(stream, &priority));
    VALUE(priority == least);
    CALL(cudaStreamDestroy(stream));
    CALL(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, -100));
    CALL(cudaStreamGetPriority(stream, &priority));
    VALUE(priority == greatest);
    CALL(cudaStreamGetFlags(stream, &flags));
    VALUE(flags);
    CALL(cudaStreamGetFlags(0, &flags));
    VALUE(flags);
    CALL(cudaStreamGetFlags(cudaStreamPerThread, &flags));
    VALUE(flags);
    CALL(cudaStreamGetFlags(stream, NULL));
    CALL(cudaStreamGetPriority(stream, NULL));
    CALL(cudaStreamQuery(stream));
    CALL(cudaStreamSynchronize(cudaStreamLegacy));
    CALL(cudaStreamSynchronize(cudaStreamPerThread));
    CALL(cudaStreamDestroy(0));
    CALL(cudaStreamDestroy(cudaStreamLegacy));
    CALL(cudaStreamDestroy(cudaStreamPerThread));

    *number = 1;
    LAUNCH(add_one<<<1, 1, 0, stream>>>(number));
    CALL(cudaLaunchHostFunc(stream, times_ten, number));
    LAUNCH(add_one<<<1, 1, 0, stream>>>(number));
    CALL(cudaStreamAddCallback(stream, add_status, number, 0));
    CALL(cudaLaunchHostFunc(stream, call_cuda, &inner));
    while (cudaStreamQuery(stream) == cudaErrorNotReady)
        continue;
    VALUE(*number);
    VALUE(inner);
    CALL(cudaStreamAddCallback(stream, add_status, number, 1));
    CALL(cudaStreamAddCallback(stream, NULL, number, 0));
    CALL(cudaLaunchHostFunc(stream, NULL, number));

    CALL(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value));
    value.syncPolicy = cudaSyncPolicyYield;
    CALL(cudaStreamSetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &value));
    CALL(cudaStreamGetAttribute(stream, cudaStreamAttributePriority, &value));
    VALUE(value.priority == greatest);
    CALL(cudaStreamGetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &value));
    VALUE(value.syncPolicy);
    CALL(cudaStreamGetAttribute(stream, (cudaStreamAttrID)0, &value));
    CALL(cudaStreamDestroy(stream));
}

static void events()
{
    cudaEvent_t start, end, untimed;
    float time = -1;
    CALL(cudaEventCreate(NULL));
    CALL(cudaEventCreate(&start, 64));
    CALL(cudaEventCreate(&start, cudaEventInterprocess));
    CALL(cudaEventCreate(&start));
    CALL(cudaEventCreate(&end, cudaEventBlockingSync));
    CALL(cudaEventCreate(&untimed, cudaEventDisableTiming));
    CALL(cudaEventQuery(start));
    CALL(cudaEventSynchronize(start));
    CALL(cudaStreamWaitEvent(0, start));
    CALL(cudaEventElapsedTime(&time, start, end));
    CALL(cudaEventRecord(start));
    CALL(cudaEventSynchronize(start));
    CALL(cudaEventElapsedTime(&time, start, end));
    VALUE(time);
    LAUNCH(nothing<<<1, 1>>>());
    CALL(cudaEventRecordWithFlags(end, cudaStreamPerThread, 0));
    CALL(cudaEventRecord(untimed));
    CALL(cudaEventSynchronize(untimed));
    CALL(cudaEventQuery(end));
    CALL(cudaEventElapsedTime(&time, start, end));
    VALUE(time > 0);
    CALL(cudaEventElapsedTime(&time, end, start));
    VALUE(time < 0);
    CALL(cudaEventElapsedTime(&time, start, start));
    VALUE(time == 0);
    CALL(cudaEventElapsedTime(&time, start, untimed));
    CALL(cudaEventElapsedTime(NULL, start, end));
    CALL(cudaEventElapsedTime(&time, NULL, end));
    CALL(cudaEventRecordWithFlags(end, 0, 8));
    CALL(cudaStreamWaitEvent(0, end, 8));
    CALL(cudaStreamWaitEvent(0, NULL));
    CALL(cudaEventRecord(NULL));
    CALL(cudaEventQuery(NULL));
    CALL(cudaEventSynchronize(NULL));
    CALL(cudaEventDestroy(NULL));
    CALL(cudaEventDestroy(start));
    CALL(cudaEventCreate(&start, cudaEventInterprocess | cudaEventDisableTiming));
}

static void launches()
{
    LAUNCH(nothing<<<1, 1024>>>());
    LAUNCH(nothing<<<1, 1025>>>());
    LAUNCH(nothing<<<0, 1>>>());
    LAUNCH(nothing<<<1, 0>>>());
    LAUNCH(nothing<<<dim3(1, 0), 1>>>());
    LAUNCH(nothing<<<1, dim3(32, 33)>>>());
    LAUNCH(nothing<<<1, dim3(65536, 65536)>>>());
    LAUNCH(nothing<<<1, dim3(1, 1, 64)>>>());
    LAUNCH(nothing<<<1, dim3(1, 1, 65)>>>());
    LAUNCH(nothing<<<dim3(1, 65535), 1>>>());
    LAUNCH(nothing<<<dim3(1, 65536), 1>>>());
    LAUNCH(nothing<<<dim3(1, 1, 65536), 1>>>());
    LAUNCH(nothing<<<0x80000000u, 1>>>());
    LAUNCH(nothing<<<1, 1, 49152>>>());
    LAUNCH(nothing<<<1, 1, 49153>>>());
    LAUNCH(nothing<<<1, 1, 1 << 30>>>());
    LAUNCH(nothing<<<1, 1, 0, cudaStreamPerThread>>>());
    LAUNCH(bounded<<<1, 128>>>());
    LAUNCH(bounded<<<1, 129>>>());
    LAUNCH(bounded<<<1, dim3(16, 16)>>>());
    LAUNCH(use_heap<<<1, 1>>>());
    CALL(cudaDeviceSynchronize());
    nothing<<<1, 2048>>>();
    nothing<<<1, 1>>>();
    CALL(cudaDeviceSynchronize());
}

static void launches_by_function()
{
    int *number;
    void *arguments[] = {&number};
    cudaMallocManaged(&number, sizeof *number);
    *number = 0;
    CALL(cudaLaunchKernel((void *)add_one, 1, 1, arguments, 0, 0));
    CALL(cudaLaunchKernel((void *)add_one, 1, 2048, arguments, 0, 0));
    CALL(cudaLaunchKernel((void *)add_one, 1, 1, arguments, 60000, 0));
    CALL(cudaLaunchCooperativeKernel((void *)add_one, 1, 1, arguments, 0, 0));
    CALL(cudaLaunchCooperativeKernel((void *)add_one, 0, 1, arguments, 0, 0));
    CALL(cudaDeviceSynchronize());
    VALUE(*number);
}

static __host__ __device__ size_t shared_for(int threads)
{
    return (size_t)threads * 100;
}

static void kernels()
{
    const cudaFuncAttribute SHARED = cudaFuncAttributeMaxDynamicSharedMemorySize;
    const cudaFuncAttribute CARVEOUT = cudaFuncAttributePreferredSharedMemoryCarveout;
    cudaFuncAttributes found;
    cudaDeviceProp p;
    int blocks, threads;
    cudaGetDeviceProperties(&p, 0);
    CALL(cudaFuncGetAttributes(&found, roomy));
    VALUE(found.maxThreadsPerBlock);
    VALUE(found.maxDynamicSharedSizeBytes);
    VALUE(found.preferredShmemCarveout);
    CALL(cudaFuncGetAttributes(NULL, roomy));
    CALL(cudaFuncGetAttributes(&found, (const void *)NULL));
    CALL(cudaFuncSetAttribute(roomy, SHARED, 60000));
    CALL(cudaFuncGetAttributes(&found, roomy));
    VALUE(found.maxDynamicSharedSizeBytes);
    LAUNCH(roomy<<<1, 1, 60000>>>());
    LAUNCH(roomy<<<1, 1, 60001>>>());
    LAUNCH(nothing<<<1, 1, 60000>>>());
    CALL(cudaFuncSetAttribute(roomy, SHARED, 1000));
    LAUNCH(roomy<<<1, 1, 1001>>>());
    CALL(cudaFuncSetAttribute(roomy, SHARED, p.sharedMemPerBlockOptin));
    CALL(cudaFuncSetAttribute(roomy, SHARED, p.sharedMemPerBlockOptin + 1));
    CALL(cudaFuncSetAttribute(roomy, SHARED, -1));
    CALL(cudaFuncSetAttribute(roomy, CARVEOUT, 101));
    CALL(cudaFuncSetAttribute(roomy, CARVEOUT, -2));
    CALL(cudaFuncSetAttribute(roomy, CARVEOUT, cudaSharedmemCarveoutMaxShared));
    CALL(cudaFuncSetAttribute(roomy, (cudaFuncAttribute)0, 1));
    CALL(cudaFuncSetAttribute((const void *)NULL, SHARED, 1));
    CALL(cudaFuncSetCacheConfig(roomy, cudaFuncCachePreferShared));
    CALL(cudaFuncSetCacheConfig(roomy, (cudaFuncCache)9));

    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 256, 0));
    VALUE(blocks == p.maxThreadsPerMultiProcessor / 256);
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 225, 0));
    VALUE(blocks == p.maxThreadsPerMultiProcessor / 256);
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 1, 0));
    VALUE(blocks == p.maxBlocksPerMultiProcessor);
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 32, 32768));
    VALUE(blocks == (int)(p.sharedMemPerMultiprocessor / (32768 + p.reservedSharedMemPerBlock)));
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 32, 60000));
    VALUE(blocks);
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 2048, 0));
    VALUE(blocks);
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 0, 0));
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(NULL, nothing, 32, 0));
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, nothing, 32, 0, 8));
    CALL(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, nothing));
    VALUE(blocks * threads == p.maxThreadsPerMultiProcessor * p.multiProcessorCount);
    CALL(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, nothing, 0, 300));
    VALUE(threads);
    CALL(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, nothing, 60000));
    VALUE(threads);
    CALL(cudaOccupancyMaxPotentialBlockSizeVariableSMem(&blocks, &threads, nothing, shared_for));
    VALUE(threads > 0 && threads <= 491);
}

__device__ int variable = 7;

static void reset()
{
    int *number, value;
    unsigned flags;
    size_t limit;
    cudaMalloc(&number, 4);
    value = 8;
    cudaMemcpyToSymbol(variable, &value, 4);
    cudaSetDevice(99);
    CALL(cudaDeviceReset());
    CALL(cudaFree(number));
    CALL(cudaGetDeviceFlags(&flags));
    VALUE(flags);
    CALL(cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize));
    VALUE(limit);
    CALL(cudaMemcpyFromSymbol(&value, variable, 4));
    VALUE(value);
    LAUNCH(nothing<<<1, 1, 0, cudaStreamPerThread>>>());
    CALL(cudaDeviceSynchronize());
}

int main()
{
    error_texts();
    last_error();
    properties();
    settings();
    streams();
    events();
    launches();
    launches_by_function();
    kernels();
    reset();
}
