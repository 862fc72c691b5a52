// Shuffles take the place of the tree: read block_sum.h beside this file.
//
// The 32 threads of a warp can read each other's registers, with no shared memory and no barrier.
// Only the eight warps' sums go through shared memory, so one barrier is left of nine.
//
// Limit: each load instruction fetches only four bytes for its thread.
#include "block_sum.h"

#include "common/cuda_check.h"

static __global__ void shuffle(const float *a, const float *b, size_t n, float *sums) {
    size_t stride = (size_t)gridDim.x * blockDim.x;
    float sum = 0;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
        sum += a[i] * b[i];
    }
    sum = block_sum(sum);
    // Any one thread may write the sum. Thread 0 is only a habit, so here it is the last.
    if (threadIdx.x == THREADS - 1) {
        sums[blockIdx.x] = sum;
    }
}

int launch_shuffle(const float *a, const float *b, size_t n, float *sums) {
    int blocks = blocks_for(n, FULL_GRID);
    shuffle<<<blocks, THREADS>>>(a, b, n, sums);
    CUDA_CHECK(cudaGetLastError());
    return blocks;
}
