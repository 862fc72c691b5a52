// A deliberate mistake: shared_tree with the tree's barrier inside the `if`.
//
// It looks like a saving, since idle threads have nothing to wait for. But a barrier is defined
// only if the whole block reaches it. This one may hang, or may work until the kernel is changed.
#include "dot_product/dot.h"

#include "common/cuda_check.h"

static __global__ void divergent_barrier(const float *a, const float *b, size_t n, float *sums) {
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
            __syncthreads(); // MISTAKE: only some of the block's threads come here.
        }
    }
    if (threadIdx.x == 0) {
        sums[blockIdx.x] = tree[0];
    }
}

int launch_divergent_barrier(const float *a, const float *b, size_t n, float *sums) {
    int blocks = blocks_for(n, BOOK_BLOCKS);
    divergent_barrier<<<blocks, THREADS>>>(a, b, n, sums);
    CUDA_CHECK(cudaGetLastError());
    return blocks;
}
