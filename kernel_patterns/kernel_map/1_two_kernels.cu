// One kernel adds, and a second multiplies. The sum stays on the device between them.
//
// Launches run in the order that they were made, so the second needs no wait before it.
//
// Limit: memory. The sum is written and then read back: six floats move for each element, where
// five would do.
#include "kernel_map.h"

#include "common/cuda_check.h"

enum { THREADS = 256 };

static __global__ void add(const float *a, const float *b, float *sum, size_t count) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        sum[i] = a[i] + b[i];
    }
}

static __global__ void multiply(const float *sum, const float *c, float *product, size_t count) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        product[i] = sum[i] * c[i];
    }
}

void launch_two_kernels(Vectors vectors) {
    unsigned blocks = (unsigned)((vectors.count + THREADS - 1) / THREADS);
    add<<<blocks, THREADS>>>(vectors.a, vectors.b, vectors.sum, vectors.count);
    CUDA_CHECK(cudaGetLastError());
    multiply<<<blocks, THREADS>>>(vectors.sum, vectors.c, vectors.product, vectors.count);
    CUDA_CHECK(cudaGetLastError());
}
