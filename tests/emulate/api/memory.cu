// Allocations, copies and fills, used well and badly.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "case.h"

const cudaMemcpyKind H2H = cudaMemcpyHostToHost, H2D = cudaMemcpyHostToDevice;
const cudaMemcpyKind D2H = cudaMemcpyDeviceToHost, D2D = cudaMemcpyDeviceToDevice;
const cudaMemcpyKind ANY = cudaMemcpyDefault, BAD_KIND = (cudaMemcpyKind)7;
const size_t HUGE_SIZE = (size_t)1 << 50;

__device__ int on_device[4] = {1, 2, 3, 4};
__constant__ int constant[4] = {5, 6, 7, 8};
__managed__ int shared_with_host[4];
int on_host[4];

alignas(4096) static char host[16384];
static char other[16384];
// Each has 1024 bytes.
static char *device, *device2, *pinned, *managed;

static unsigned checksum(const char *bytes, size_t size)
{
    unsigned sum = 0;
    for (size_t i = 0; i < size; i++)
        sum = sum * 31 + (unsigned char)bytes[i];
    return sum;
}

static void allocations()
{
    char *p = host;
    size_t available, total;
    CALL(cudaMalloc(&p, 0));
    VALUE(p == NULL);
    CALL(cudaMalloc(NULL, 16));
    CALL(cudaMalloc(NULL, 0));
    p = host;
    CALL(cudaMalloc(&p, HUGE_SIZE));
    VALUE(p == NULL);
    CALL(cudaMalloc(&p, (size_t)-4));
    CALL(cudaMalloc(&p, 100));
    VALUE((uintptr_t)p % 256);
    CALL(cudaFree(p + 4));
    CALL(cudaFreeHost(p));
    CALL(cudaFree(p));
    CALL(cudaFree(p));
    CALL(cudaMemcpy(p, host, 4, H2D));
    CALL(cudaMemcpy(host, p, 4, D2H));
    CALL(cudaMemset(p, 0, 4));
    CALL(cudaFree(NULL));
    CALL(cudaFree(host));
    CALL(cudaFree(&p));
    CALL(cudaMemGetInfo(&available, &total));
    VALUE(available > 0 && available <= total);
    CALL(cudaMemGetInfo(NULL, &total));
    CALL(cudaMemGetInfo(NULL, NULL));

    CALL(cudaMallocAsync(&p, 64, 0));
    CALL(cudaMemsetAsync(p, 0, 64));
    cudaDeviceSynchronize(); // the pool may give this memory back below
    CALL(cudaFreeAsync(p + 4, 0));
    CALL(cudaFreeAsync(p, 0));
    CALL(cudaMallocAsync(&p, 64, 0));
    CALL(cudaFree(p));
    CALL(cudaMalloc(&p, 64));
    CALL(cudaFreeAsync(p, 0));
    CALL(cudaMallocAsync(&p, 0, 0));
    VALUE(p == NULL);
    CALL(cudaMallocAsync(&p, HUGE_SIZE, 0));
    CALL(cudaMallocAsync(NULL, 64, 0));
    CALL(cudaFreeAsync(NULL, 0));
    CALL(cudaFreeAsync(host, 0));
    CALL(cudaMallocManaged(&p, 64));
    CALL(cudaFreeAsync(p, 0));
    CALL(cudaMallocHost(&p, 64));
    CALL(cudaFreeAsync(p, 0));
    CALL(cudaDeviceSynchronize());
}

static void pinned_memory()
{
    char *p = host, *mapped;
    unsigned flags = 99;
    CALL(cudaMallocHost(&p, 0));
    VALUE(p == NULL);
    CALL(cudaMallocHost(NULL, 16));
    CALL(cudaMallocHost(&p, HUGE_SIZE));
    CALL(cudaHostAlloc(&p, 16, 64));
    CALL(cudaHostAlloc(&p, 16, cudaHostAllocPortable | cudaHostAllocWriteCombined));
    CALL(cudaHostGetFlags(&flags, p));
    VALUE(flags);
    CALL(cudaFreeHost(p + 4));
    CALL(cudaHostUnregister(p));
    CALL(cudaFreeHost(p));
    CALL(cudaFreeHost(p));
    CALL(cudaMallocHost(&p, 16));
    CALL(cudaFree(p));
    CALL(cudaMallocManaged(&p, 16));
    CALL(cudaFreeHost(p));
    CALL(cudaFreeHost(NULL));
    CALL(cudaFreeHost(host));
    CALL(cudaHostGetFlags(&flags, pinned + 4));
    VALUE(flags);
    CALL(cudaHostGetFlags(&flags, host));
    CALL(cudaHostGetFlags(&flags, device));
    CALL(cudaHostGetFlags(NULL, pinned));
    CALL(cudaHostGetDevicePointer(&mapped, pinned + 8, 0));
    VALUE(mapped - pinned);
    CALL(cudaHostGetDevicePointer(&mapped, pinned, 1));
    CALL(cudaHostGetDevicePointer(&mapped, host, 0));
    CALL(cudaHostGetDevicePointer(&mapped, device, 0));
    CALL(cudaHostGetDevicePointer(&mapped, managed, 0));
    CALL(cudaHostGetDevicePointer(NULL, pinned, 0));

    CALL(cudaHostRegister(NULL, 16, 0));
    CALL(cudaHostRegister(host, 0, 0));
    CALL(cudaHostRegister(host, 16, 64));
    CALL(cudaHostRegister(pinned, 16, 0));
    CALL(cudaHostRegister(device, 16, 0));
    CALL(cudaHostRegister(managed, 16, 0));
    CALL(cudaHostRegister(host, 512, cudaHostRegisterPortable));
    CALL(cudaHostRegister(host, 512, 0));
    CALL(cudaHostRegister(host + 256, 8192, 0));
    CALL(cudaHostRegister(host + 1024, 64, 0));
    CALL(cudaHostUnregister(host + 1024));
    CALL(cudaHostGetFlags(&flags, host));
    VALUE(flags);
    CALL(cudaHostGetDevicePointer(&mapped, host, 0));
    CALL(cudaMemset(mapped, 0, 512));
    CALL(cudaMemcpy(device, host, 512, H2D));
    CALL(cudaMemcpy(device, host, 1024, H2D));
    CALL(cudaFreeHost(host));
    CALL(cudaFree(host));
    CALL(cudaHostUnregister(host + 4));
    CALL(cudaHostUnregister(host));
    CALL(cudaHostUnregister(host));
    CALL(cudaHostUnregister(NULL));
    CALL(cudaHostUnregister(device));
    CALL(cudaHostRegister(host + 256, 256, 0));
    CALL(cudaMemcpy(device, host, 1024, H2D));
    CALL(cudaHostUnregister(host + 256));
}

static void managed_memory()
{
    char *p = host;
    cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0}, cpu = {cudaMemLocationTypeHost, 0};
    cudaMemLocation absent = {cudaMemLocationTypeDevice, 99};
    cudaMemLocation nowhere = {cudaMemLocationTypeInvalid, 0};
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    CALL(cudaMallocManaged(&p, 0));
    VALUE(p == NULL);
    CALL(cudaMallocManaged(NULL, 16));
    CALL(cudaMallocManaged(&p, 16, 0));
    CALL(cudaMallocManaged(&p, 16, cudaMemAttachSingle));
    CALL(cudaMallocManaged(&p, 16, cudaMemAttachHost));
    CALL(cudaFree(p));
    CALL(cudaFree(shared_with_host));
    CALL(cudaMemPrefetchAsync(managed, 1024, gpu, 0));
    CALL(cudaMemPrefetchAsync(managed + 8, 8, cpu, 0));
    CALL(cudaMemPrefetchAsync(managed, 0, gpu, 0));
    CALL(cudaMemPrefetchAsync(managed, 1025, gpu, 0));
    CALL(cudaMemPrefetchAsync(managed, 1024, gpu, 1));
    CALL(cudaMemPrefetchAsync(managed, 1024, absent, 0));
    CALL(cudaMemPrefetchAsync(managed, 1024, nowhere, 0));
    CALL(cudaMemPrefetchAsync(device, 1024, gpu, 0));
    CALL(cudaMemPrefetchAsync(NULL, 1024, gpu, 0));
    CALL(cudaMemAdvise(managed, 1024, cudaMemAdviseSetReadMostly, absent));
    CALL(cudaMemAdvise(managed, 1024, cudaMemAdviseUnsetReadMostly, nowhere));
    CALL(cudaMemAdvise(managed, 1024, cudaMemAdviseSetPreferredLocation, cpu));
    CALL(cudaMemAdvise(managed, 1024, cudaMemAdviseSetPreferredLocation, absent));
    CALL(cudaMemAdvise(managed, 1024, cudaMemAdviseUnsetPreferredLocation, absent));
    CALL(cudaMemAdvise(managed, 1024, cudaMemAdviseSetAccessedBy, gpu));
    CALL(cudaMemAdvise(managed, 1024, cudaMemAdviseUnsetAccessedBy, absent));
    CALL(cudaMemAdvise(managed, 1024, (cudaMemoryAdvise)7, gpu));
    CALL(cudaMemAdvise(managed, 0, cudaMemAdviseSetReadMostly, gpu));
    CALL(cudaMemAdvise(managed, 1025, cudaMemAdviseSetReadMostly, gpu));
    CALL(cudaMemAdvise(device, 1024, cudaMemAdviseSetReadMostly, gpu));
    CALL(cudaStreamAttachMemAsync(stream, managed));
    CALL(cudaStreamAttachMemAsync(stream, managed, 1024));
    CALL(cudaStreamAttachMemAsync(stream, managed, 512));
    CALL(cudaStreamAttachMemAsync(stream, managed + 8));
    CALL(cudaStreamAttachMemAsync(stream, managed, 0, 3));
    CALL(cudaStreamAttachMemAsync(stream, device));
    CALL(cudaStreamAttachMemAsync(0, managed));
    CALL(cudaStreamAttachMemAsync(0, managed, 0, cudaMemAttachHost));
    CALL(cudaStreamAttachMemAsync(0, managed, 0, cudaMemAttachGlobal));
    CALL(cudaDeviceSynchronize());
}

static void describe(const char *name, const void *pointer)
{
    cudaPointerAttributes found;
    cudaError_t error = cudaPointerGetAttributes(&found, pointer);
    printf("attributes of %s: %s, type %d, device %d, on the device %d, on the host %d\n", name,
           cudaGetErrorName(error), found.type, found.device, found.devicePointer != NULL,
           found.hostPointer != NULL);
}

static void pointers()
{
    void *variable;
    describe("NULL", NULL);
    describe("host", host);
    describe("device", device + 4);
    describe("pinned", pinned + 4);
    describe("managed", managed + 4);
    describe("a managed variable", shared_with_host);
    cudaGetSymbolAddress(&variable, constant);
    describe("a constant", variable);
    cudaHostRegister(host, 64, 0);
    describe("registered", host);
    cudaHostUnregister(host);
    CALL(cudaPointerGetAttributes(NULL, device));
}

static void directions()
{
    const char *names[] = {"host", "pinned", "managed", "device"};
    char *to[] = {host, pinned, managed, device};
    char *from[] = {other, pinned + 512, managed + 512, device + 512};
    cudaMemset(device, 0, 1024);
    for (int t = 0; t < 4; t++) {
        for (int f = 0; f < 4; f++) {
            for (int kind = 0; kind < 5; kind++) {
                char call[80];
                snprintf(call, sizeof call, "copy to %s from %s, kind %d", names[t], names[f],
                         kind);
                show_call(call, cudaMemcpy(to[t], from[f], 16, (cudaMemcpyKind)kind));
                cudaDeviceSynchronize();
            }
        }
    }
}

static void copies()
{
    for (size_t i = 0; i < sizeof host; i++)
        host[i] = (char)(i * 7 + i / 256);
    CALL(cudaMemcpy(device, host, 1024, H2D));
    CALL(cudaMemcpy(device2, device, 1024, D2D));
    CALL(cudaMemset(device2 + 3, 0x1ff, 5));
    CALL(cudaMemcpy(other, device2, 1024, ANY));
    VALUE(checksum(other, 1024));
    CALL(cudaMemcpy(device, host, 1025, H2D));
    CALL(cudaMemcpy(device + 1020, host, 8, H2D));
    CALL(cudaMemcpy(device, host, (size_t)-4, H2D));
    CALL(cudaMemcpy(other, device, 4096, D2H));
    CALL(cudaMemcpy(device2, device + 1, 1024, D2D));
    CALL(cudaMemcpy(pinned + 1, device, 1024, D2H));
    CALL(cudaMemcpy(device, pinned + 1, 1024, H2D));
    CALL(cudaMemcpy(managed + 1, host, 1024, H2D));
    CALL(cudaMemcpy(other, managed + 1, 1024, ANY));
    CALL(cudaMemcpy(device, host, 16, BAD_KIND));
    CALL(cudaMemcpy(device, host, 0, BAD_KIND));
    CALL(cudaMemcpy(NULL, NULL, 0, H2D));
    CALL(cudaMemcpy(host, device, 0, H2D));
    CALL(cudaMemcpy(NULL, host, 16, H2D));
    CALL(cudaMemcpy(device, NULL, 16, H2D));
    CALL(cudaMemcpy(NULL, device, 16, D2H));
    CALL(cudaMemcpy(NULL, host, 16, H2H));
    CALL(cudaMemcpy(NULL, host, 16, ANY));
    CALL(cudaMemcpy(&device, host, 4, H2D));
    CALL(cudaMemcpy(device, device, 16, D2D));
    CALL(cudaMemcpyAsync(device, host, 1025, H2D));
    CALL(cudaMemcpyAsync(host, device, 16, H2D));
    CALL(cudaMemcpyAsync(device, host, 16, BAD_KIND));
    CALL(cudaMemcpyAsync(NULL, NULL, 0, D2H));
    CALL(cudaMemcpyPeer(device2, 0, device, 0, 1024));
    CALL(cudaMemcpyPeerAsync(device2, 0, device, 0, 1024));
    CALL(cudaMemcpyPeer(device2, 99, device, 0, 1024));
    CALL(cudaMemcpyPeer(device2, 0, device, -1, 1024));
    CALL(cudaMemcpyPeer(device2, 99, device, 0, 0));
    CALL(cudaMemcpyPeer(device2, 0, device, 0, 1025));
    CALL(cudaMemcpyPeer(device2, 0, host, 0, 16));

    CALL(cudaMemset(device, 0, 1025));
    CALL(cudaMemset(NULL, 0, 0));
    CALL(cudaMemset(NULL, 0, 4));
    CALL(cudaMemset(host, 0, 4));
    CALL(cudaMemset(pinned, 1, 1024));
    VALUE(pinned[1023]);
    CALL(cudaMemset(pinned, 1, 1025));
    CALL(cudaMemset(managed, 2, 1024));
    CALL(cudaMemsetAsync(managed, 3, 1025));
    CALL(cudaDeviceSynchronize());
    VALUE(managed[1023]);
}

static void rows()
{
    char *p = host;
    size_t pitch = 1;
    CALL(cudaMallocPitch(&p, &pitch, 0, 4));
    VALUE(p == NULL);
    VALUE(pitch);
    CALL(cudaMallocPitch(&p, &pitch, 100, 0));
    VALUE(p == NULL);
    VALUE(pitch);
    CALL(cudaMallocPitch(&p, NULL, 100, 4));
    CALL(cudaMallocPitch(NULL, &pitch, 100, 4));
    CALL(cudaMallocPitch(&p, &pitch, 1 << 25, 1 << 25));
    CALL(cudaMallocPitch(&p, &pitch, HUGE_SIZE, HUGE_SIZE));
    CALL(cudaMallocPitch(&p, &pitch, 100, 4));
    VALUE(pitch);
    CALL(cudaMemset(p, 0, 4 * pitch));
    CALL(cudaMemcpy2D(p, pitch, host, 100, 100, 4, H2D));
    CALL(cudaMemset2D(p + 2, pitch, 9, 10, 3));
    CALL(cudaMemcpy2DAsync(other, 128, p, pitch, 100, 4, D2H));
    CALL(cudaDeviceSynchronize());
    VALUE(checksum(other, 512));
    CALL(cudaMemcpy2D(p, pitch, host, 100, 100, 5, H2D));
    CALL(cudaMemcpy2D(p, pitch, host, 99, 100, 4, H2D));
    CALL(cudaMemcpy2D(p, 99, host, 100, 100, 4, H2D));
    CALL(cudaMemcpy2D(p, 99, host, 99, 100, 1, H2D));
    CALL(cudaMemcpy2D(p, 0, host, 0, 100, 1, H2D));
    CALL(cudaMemcpy2D(p, 99, host, 99, 100, 0, H2D));
    CALL(cudaMemcpy2D(p, 101, host, 100, 100, 4, H2D));
    CALL(cudaMemcpy2D(p, HUGE_SIZE, host, 100, 100, 2, H2D));
    CALL(cudaMemcpy2D(p + 412, pitch, host, 100, 100, 4, H2D));
    CALL(cudaMemcpy2D(NULL, pitch, NULL, 100, 0, 4, H2D));
    CALL(cudaMemcpy2D(NULL, pitch, host, 100, 100, 4, H2D));
    CALL(cudaMemcpy2D(p, pitch, host, 100, 100, 4, BAD_KIND));
    CALL(cudaMemcpy2D(p, pitch, host, 100, 100, 4, D2H));
    CALL(cudaMemcpy2D(p, pitch, host, 100, 100, 4, H2H));
    CALL(cudaMemcpy2D(p, pitch, host, 100, 100, 4, D2D));
    CALL(cudaMemcpy2D(other, 100, p, pitch, 100, 4, H2D));
    CALL(cudaMemcpy2D(other, 100, host, 100, 100, 4, H2D));
    CALL(cudaMemcpy2D(device, 100, p, pitch, 100, 4, H2D));
    CALL(cudaMemcpy2D(device, 100, p, pitch, 100, 4, D2H));
    CALL(cudaMemset2D(p, pitch, 0, 100, 5));
    CALL(cudaMemset2D(p, 99, 0, 100, 4));
    CALL(cudaMemset2D(p, 99, 0, 100, 1));
    CALL(cudaMemset2D(NULL, 0, 0, 100, 0));
    CALL(cudaMemset2DAsync(host, 100, 0, 100, 4));
    CALL(cudaFree(p));
}

static void boxes()
{
    cudaPitchedPtr box;
    cudaExtent extent = make_cudaExtent(20, 3, 4);
    CALL(cudaMalloc3D(NULL, extent));
    CALL(cudaMalloc3D(&box, make_cudaExtent(20, 3, 0)));
    VALUE(box.ptr == NULL);
    VALUE(box.pitch);
    CALL(cudaMalloc3D(&box, extent));
    VALUE(box.pitch);
    VALUE(box.xsize);
    VALUE(box.ysize);
    CALL(cudaMemset3D(box, 1, extent));
    CALL(cudaMemset3DAsync(box, 2, make_cudaExtent(5, 2, 3)));
    CALL(cudaMemset3D(box, 2, make_cudaExtent(0, 2, 3)));

    cudaMemcpy3DParms good = {}, copy;
    good.srcPtr = make_cudaPitchedPtr(host, 30, 30, 5);
    good.srcPos = make_cudaPos(1, 2, 3);
    good.dstPtr = box;
    good.dstPos = make_cudaPos(3, 1, 2);
    good.extent = make_cudaExtent(10, 2, 2);
    good.kind = H2D;
    CALL(cudaMemcpy3D(&good));
    copy = {};
    copy.srcPtr = box;
    copy.dstPtr = make_cudaPitchedPtr(other, 20, 20, 3);
    copy.extent = extent;
    copy.kind = D2H;
    CALL(cudaMemcpy3DAsync(&copy));
    CALL(cudaDeviceSynchronize());
    VALUE(checksum(other, 240));

#define CHANGED(change) (copy = good, copy.change, cudaMemcpy3D(&copy))
    CALL(cudaMemcpy3D(NULL));
    CALL(CHANGED(extent.depth = 0));
    CALL(CHANGED(extent.depth = 3));
    CALL(CHANGED(extent.height = 3));
    CALL(CHANGED(extent.height = 4));
    CALL(CHANGED(extent.width = 30));
    CALL(CHANGED(extent.width = 31));
    CALL(CHANGED(srcPos.x = 25));
    CALL(CHANGED(dstPos.z = 9));
    CALL(CHANGED(srcPtr.ptr = NULL));
    CALL(CHANGED(srcPtr.ysize = 0));
    CALL(CHANGED(srcPtr.xsize = 0));
    CALL(CHANGED(kind = D2H));
    CALL(CHANGED(kind = BAD_KIND));
    good.srcPos = good.dstPos = make_cudaPos(0, 0, 0);
    good.extent.depth = 1;
    CALL(CHANGED(srcPtr.ysize = 0));
    CALL(CHANGED(srcPtr.ysize = 1));
    CALL(cudaMemset3D(box, 0, make_cudaExtent(20, 3, 5)));
    CALL(cudaMemset3D(box, 0, make_cudaExtent(20, 4, 2)));
    CALL(cudaMemset3D(box, 0, make_cudaExtent(20, 4, 1)));
    CALL(cudaMemset3D(box, 0, make_cudaExtent(513, 3, 2)));
    CALL(cudaMemset3D(make_cudaPitchedPtr(box.ptr, 512, 0, 0), 0, make_cudaExtent(20, 3, 1)));
    CALL(cudaMemset3D(make_cudaPitchedPtr(box.ptr, 16, 16, 3), 0, make_cudaExtent(20, 1, 1)));
    CALL(cudaMemset3D(make_cudaPitchedPtr(box.ptr, 16, 16, 3), 0, make_cudaExtent(20, 1, 2)));
    CALL(cudaMemset3D(make_cudaPitchedPtr(box.ptr, 512, 0, 0), 0, make_cudaExtent(20, 1, 1)));
    CALL(cudaMemset3D(make_cudaPitchedPtr(box.ptr, 512, 0, 3), 0, make_cudaExtent(20, 3, 2)));
    CALL(cudaFree(box.ptr));
}

static void symbols()
{
    int values[8] = {};
    void *address;
    size_t size;
    CALL(cudaMemcpyFromSymbol(values, constant, 8, 8));
    VALUE(values[1]);
    CALL(cudaMemcpyToSymbol(on_device, values, 8, 4));
    CALL(cudaMemcpyToSymbolAsync(constant, values, 16));
    CALL(cudaMemcpyFromSymbolAsync(values, on_device, 16));
    CALL(cudaDeviceSynchronize());
    VALUE(values[0] * 1000 + values[1] * 100 + values[2] * 10 + values[3]);
    CALL(cudaMemcpyToSymbol(constant, values, 17));
    CALL(cudaMemcpyToSymbol(constant, values, 16, 4));
    CALL(cudaMemcpyToSymbol(constant, values, 4, (size_t)-2));
    CALL(cudaMemcpyToSymbol(constant, values, 0, 99));
    CALL(cudaMemcpyToSymbol(constant, NULL, 4));
    CALL(cudaMemcpyToSymbol(constant, values, 4, 0, D2H));
    CALL(cudaMemcpyToSymbol(constant, values, 4, 0, H2H));
    CALL(cudaMemcpyToSymbol(constant, values, 4, 0, D2D));
    CALL(cudaMemcpyToSymbol(constant, values, 4, H2D));
    CALL(cudaMemcpyToSymbol(constant, device, 4, 0, D2D));
    CALL(cudaMemcpyToSymbol(constant, device, 4));
    CALL(cudaMemcpyToSymbol(constant, values, 4, 0, ANY));
    CALL(cudaMemcpyToSymbol(constant[1], values, 4));
    CALL(cudaMemcpyToSymbol(&constant, values, 4));
    CALL(cudaMemcpyToSymbol("constant", values, 4));
    CALL(cudaMemcpyToSymbol(on_host, values, 4));
    CALL(cudaMemcpyToSymbol(on_host, values, 0));
    CALL(cudaMemcpyToSymbol(device, values, 4));
    CALL(cudaMemcpyToSymbol((const void *)device, values, 4));
    CALL(cudaMemcpyToSymbol((const void *)NULL, values, 4));
    CALL(cudaMemcpyToSymbol(shared_with_host, values, 16));
    CALL(cudaMemcpyFromSymbol(values, on_device, 17));
    CALL(cudaMemcpyFromSymbol(values, on_device, 4, 0, H2D));
    CALL(cudaMemcpyFromSymbol(device, on_device, 4, 0, D2D));
    CALL(cudaGetSymbolSize(&size, constant));
    VALUE(size);
    CALL(cudaGetSymbolSize(&size, on_host));
    CALL(cudaGetSymbolAddress(&address, on_host));
    CALL(cudaMemcpy(on_device, values, 16, H2D));
    CALL(cudaMemcpy(values, on_device, 16, D2H));
    CALL(cudaMemset(on_device, 0, 16));
    CALL(cudaGetSymbolAddress(&address, on_device));
    CALL(cudaMemset(address, 0, 16));
    CALL(cudaMemcpy(values, address, 16, D2H));
    VALUE(values[3]);
    CALL(cudaMemcpy(values, address, 17, D2H));
    CALL(cudaFree(address));
}

__device__ int *address_of_variable;
__device__ int counted[2] = {11, 12};

__global__ void tell_address()
{
    address_of_variable = counted;
}

struct List {
    int *items;
};

__global__ void fill_list(List *list)
{
    list->items[0] = 13;
}

static void pointers_in_memory()
{
    int *address, value;
    LAUNCH(tell_address<<<1, 1>>>());
    CALL(cudaMemcpyFromSymbol(&address, address_of_variable, sizeof address));
    CALL(cudaMemcpy(&value, address + 1, sizeof value, D2H));
    VALUE(value);

    List *list;
    CALL(cudaMallocManaged(&list, sizeof *list));
    CALL(cudaMallocManaged(&list->items, sizeof(int)));
    LAUNCH(fill_list<<<1, 1>>>(list));
    CALL(cudaDeviceSynchronize());
    VALUE(list->items[0]);
}

// On a GPU this takes far longer than a call that does not wait for it.
__global__ void set_slowly(char *flag)
{
#ifndef GVGEN_CHECKED
    for (int i = 0; i < 20; i++)
        __nanosleep(1000000);
#endif
    *flag = 1;
}

// The host reads the flag with no other wait, so a call that did not wait would be a missing-sync.
#define WAITS(stream, ...)                                                                         \
    do {                                                                                           \
        pinned[1000] = 0;                                                                          \
        set_slowly<<<1, 1, 0, stream>>>(pinned + 1000);                                            \
        __VA_ARGS__;                                                                               \
        show_value(#__VA_ARGS__ " waits for " #stream, pinned[1000]);                              \
        cudaDeviceSynchronize();                                                                   \
    } while (0)

static void waits()
{
    cudaStream_t blocking, apart;
    cudaEvent_t event;
    char *p;
    cudaStreamCreate(&blocking);
    cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
    cudaEventCreate(&event);
    WAITS(0, cudaMemcpy(other, device, 16, D2H));
    WAITS(blocking, cudaMemcpy(device, pinned, 16, H2D));
    WAITS(blocking, cudaMemcpy(managed, device, 16, D2D));
    WAITS(cudaStreamPerThread, cudaMemcpy(other, host, 16, H2H));
    WAITS(0, cudaMemcpyToSymbol(constant, host, 16));
    WAITS(0, cudaMemcpyAsync(other, device, 16, D2H, blocking));
    WAITS(apart, cudaMemcpyAsync(pinned, pinned + 16, 16, H2H, apart));
    WAITS(0, cudaMemset(managed, 0, 16));
    WAITS(blocking, cudaMemset(pinned, 0, 16));
    WAITS(blocking, cudaStreamSynchronize(0));
    WAITS(apart, cudaEventRecord(event, apart), cudaEventSynchronize(event));
    WAITS(blocking, cudaEventRecord(event), cudaEventSynchronize(event));
    WAITS(apart, cudaEventRecord(event, apart), cudaStreamWaitEvent(blocking, event),
          cudaStreamSynchronize(blocking));
    WAITS(apart, cudaDeviceSetLimit(cudaLimitStackSize, 2048));
    cudaMalloc(&p, 16);
    WAITS(apart, cudaFree(p));
    cudaMallocHost(&p, 16);
    WAITS(apart, cudaFreeHost(p));
    cudaHostRegister(host, 16, 0);
    WAITS(apart, cudaHostUnregister(host));
}

int main()
{
    cudaMalloc(&device, 1024);
    cudaMalloc(&device2, 1024);
    cudaMallocHost(&pinned, 1024);
    cudaMallocManaged(&managed, 1024);
    allocations();
    pinned_memory();
    managed_memory();
    pointers();
    copies();
    rows();
    boxes();
    symbols();
    pointers_in_memory();
    directions();
    waits();
}
