// A deliberate mistake: shared_tree without its first barrier.
//
// A warp whose loads come back early starts on the tree while others are still summing. It adds
// whatever their entries held before, and their real sums arrive too late to count.
#include "dot_product/dot.h"

#include "common/cuda_check.h"

static __global__ void missing_barrier(const float *a, const float *b, size_t n, float *sums) {
    __shared__ float tree[THREADS];

    size_t stride = (size_t)gridDim.x * blockDim.x;
    float sum = 0;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
        sum += a[i] * b[i];
    }
    tree[threadIdx.x] = sum;
    // MISTAKE: __syncthreads() belongs here.

    for (unsigned half = THREADS / 2; half > 0; half /= 2) {
        if (threadIdx.x < half) {
            tree[threadIdx.x] += tree[threadIdx.x + half];
        }
        __syncthreads();
    }
    if (threadIdx.x == 0) {
        sums[blockIdx.x] = tree[0];
    }
}

int launch_missing_barrier(const float *a, const float *b, size_t n, float *sums) {
    int blocks = blocks_for(n, BOOK_BLOCKS);
    missing_barrier<<<blocks, THREADS>>>(a, b, n, sums);
    CUDA_CHECK(cudaGetLastError());
    return blocks;
}
