#include "sparse_grid.cuh"

#include "common/cuda_check.h"

enum { THREADS = 256, PAGE_BYTES = sizeof(Fixed) * NODE_SUMS * PAGE_NODES };

size_t sparse_grid_bytes(const Model *model) {
    double filled = (double)capacity(model) * model->particle_volume / PAGE_NODES;
    double pages = fmin(3 * filled, (double)page_count(model->n));
    return page_flag_bytes(model->n) + (size_t)pages * PAGE_BYTES;
}

SparseGrid create_sparse_grid(int n) {
    SparseGrid grid = {n};
    CUDA_CHECK(cudaMalloc(&grid.slots, page_flag_bytes(n)));
    CUDA_CHECK(cudaMemset(grid.slots, 0, page_flag_bytes(n)));
    return grid;
}

// Their order is up to the atomic, and no result depends on it.
static __global__ void number_pages(int *slots, int pages, int *count) {
    int page = blockIdx.x * blockDim.x + threadIdx.x;
    if (page < pages && slots[page] != 0) {
        slots[page] = atomicAdd(count, 1) + 1;
    }
}

void allocate_pages(SparseGrid *grid) {
    int pages = (int)page_count(grid->n);
    int count = 0, *device_count;
    CUDA_CHECK(cudaMalloc(&device_count, sizeof(int)));
    CUDA_CHECK(cudaMemset(device_count, 0, sizeof(int)));
    number_pages<<<blocks_for(pages, THREADS), THREADS>>>(grid->slots, pages, device_count);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(&count, device_count, sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(device_count));
    if (count > 0) {
        CUDA_CHECK(cudaMalloc(&grid->sums, (size_t)count * PAGE_BYTES));
        CUDA_CHECK(cudaMemset(grid->sums, 0, (size_t)count * PAGE_BYTES));
    }
}

void destroy_sparse_grid(SparseGrid grid) {
    CUDA_CHECK(cudaFree(grid.slots));
    CUDA_CHECK(cudaFree(grid.sums));
}
