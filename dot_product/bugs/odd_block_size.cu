// A deliberate mistake: shared_tree with a block size that is not a power of two.
//
// The tree goes 250, 125, 62, 31, 15, 7, 3, 1, and each odd count loses its last entry. Every
// access is in bounds and in order, so no sanitizer objects. Only the reference can tell.
#include "dot_product/dot.h"

#include "common/cuda_check.h"

enum { ODD_THREADS = 250 }; // MISTAKE: halving it leaves remainders.

static __global__ void odd_block_size(const float *a, const float *b, size_t n, float *sums) {
    __shared__ float tree[ODD_THREADS];

    size_t stride = (size_t)gridDim.x * blockDim.x;
    float sum = 0;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
        sum += a[i] * b[i];
    }
    tree[threadIdx.x] = sum;
    __syncthreads();

    for (unsigned half = ODD_THREADS / 2; half > 0; half /= 2) {
        if (threadIdx.x < half) {
            tree[threadIdx.x] += tree[threadIdx.x + half];
        }
        __syncthreads();
    }
    if (threadIdx.x == 0) {
        sums[blockIdx.x] = tree[0];
    }
}

int launch_odd_block_size(const float *a, const float *b, size_t n, float *sums) {
    int blocks = blocks_for(n, BOOK_BLOCKS);
    odd_block_size<<<blocks, ODD_THREADS>>>(a, b, n, sums);
    CUDA_CHECK(cudaGetLastError());
    return blocks;
}
