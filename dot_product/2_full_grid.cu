// The same kernel with up to 4,096 blocks instead of 32.
//
// A load from memory takes hundreds of cycles. A GPU hides that wait by running other warps, so
// it needs far more threads than it has cores before memory is kept busy.
//
// Limit: on long vectors, memory. On short ones, the tree and its nine barriers.
#include "dot.h"

#include "common/cuda_check.h"

static __global__ void full_grid(const float *a, const float *b, size_t n, float *sums) {
    __shared__ float tree[THREADS];

    size_t stride = (size_t)gridDim.x * blockDim.x;
    float sum = 0;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
        sum += a[i] * b[i];
    }
    tree[threadIdx.x] = sum;
    __syncthreads();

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

int launch_full_grid(const float *a, const float *b, size_t n, float *sums) {
    int blocks = blocks_for(n, FULL_GRID);
    full_grid<<<blocks, THREADS>>>(a, b, n, sums);
    CUDA_CHECK(cudaGetLastError());
    return blocks;
}
