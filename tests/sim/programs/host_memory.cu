// Memory that both sides can touch: managed, pinned, mapped and registered.
#include "expect.h"

#define OK(call) EXPECT(call, cudaSuccess)

__managed__ int shared_with_host = 5;

__global__ void add(int *value) {
    *value += shared_with_host++;
}

int main() {
    static int registered = 3000;
    int *managed, *pinned, *mapped;
    OK(cudaMallocManaged(&managed, sizeof(int)));
    OK(cudaHostAlloc(&pinned, sizeof(int), cudaHostAllocMapped));
    OK(cudaHostGetDevicePointer(&mapped, pinned, 0));
    OK(cudaHostRegister(&registered, sizeof registered, cudaHostRegisterMapped));
    *managed = 100;
    *pinned = 20;
    OK(cudaMemPrefetchAsync(managed, sizeof(int), 0));
    OK(cudaStreamAttachMemAsync(0, managed, 0, cudaMemAttachGlobal));
    add<<<1, 1>>>(managed);
    add<<<1, 1>>>(mapped);
    add<<<1, 1>>>(&registered);
    OK(cudaDeviceSynchronize());
    EXPECT(*managed + *pinned + registered + shared_with_host, 3146);
    OK(cudaHostUnregister(&registered));
    OK(cudaFreeHost(pinned));
    OK(cudaFree(managed));
    return verdict();
}
