// Which calls make the host print what kernels have printed.
#include "case.h"

__global__ void say()
{
    printf("the kernel prints\n");
}

#define AFTER_KERNEL(...)                                                                          \
    do {                                                                                           \
        say<<<1, 1>>>();                                                                           \
        CALL(__VA_ARGS__);                                                                         \
        cudaDeviceSynchronize();                                                                   \
    } while (0)

int main()
{
    char host[16], *device;
    cudaEvent_t event;
    cudaMalloc(&device, 16);
    cudaMemset(device, 0, 16);
    cudaEventCreate(&event);
    AFTER_KERNEL(cudaGetLastError());
    AFTER_KERNEL(cudaMemcpy(host, device, 16, cudaMemcpyDeviceToHost));
    AFTER_KERNEL(cudaMemcpy(device, host, 16, cudaMemcpyHostToDevice));
    AFTER_KERNEL(cudaStreamSynchronize(0));
    AFTER_KERNEL((cudaEventRecord(event), cudaEventSynchronize(event)));
    AFTER_KERNEL(cudaFree(device));
    AFTER_KERNEL(cudaDeviceReset());
}
