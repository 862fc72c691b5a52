// Prints each GPU's limits, for scripts/doctor.
#include <stdio.h>

int main() {
    int count = 0;
    cudaError_t status = cudaGetDeviceCount(&count);
    for (int gpu = 0; status == cudaSuccess && gpu < count; gpu++) {
        cudaDeviceProp card;
        status = cudaGetDeviceProperties(&card, gpu);
        if (status == cudaSuccess) {
            printf("GPU %-6d %d multiprocessors; a block: %d threads, %zu bytes shared; a grid: "
                   "%d x %d x %d; %zu bytes constant\n",
                   gpu, card.multiProcessorCount, card.maxThreadsPerBlock, card.sharedMemPerBlock,
                   card.maxGridSize[0], card.maxGridSize[1], card.maxGridSize[2],
                   card.totalConstMem);
        }
    }
    if (status != cudaSuccess) {
        printf("CUDA       cannot use the GPU: %s\n", cudaGetErrorString(status));
    }
    return status != cudaSuccess;
}
