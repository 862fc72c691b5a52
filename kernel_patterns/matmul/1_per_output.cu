// One thread for each entry of C. It walks along a row of A and down a column of B.
//
// threadIdx.x picks the column, so the 32 threads of a warp read 32 neighbouring floats of B in one
// go, and all read the same float of A.
//
// Limit: loads. Every multiply-add waits for two of them, and works out both addresses first.
#include "matmul.h"

#include "common/cuda_check.h"

static __global__ void per_output(const float *a, const float *b, float *c, Shape shape) {
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= shape.m || column >= shape.n) {
        return;
    }
    float sum = 0;
    for (int i = 0; i < shape.k; i++) {
        sum += a[row * shape.k + i] * b[i * shape.n + column];
    }
    c[row * shape.n + column] = sum;
}

void launch_per_output(const float *a, const float *b, float *c, Shape shape) {
    dim3 threads(32, 16);
    dim3 blocks((shape.n + 31) / 32, (shape.m + 15) / 16);
    per_output<<<blocks, threads>>>(a, b, c, shape);
    CUDA_CHECK(cudaGetLastError());
}
