// The same loop, with the size known to the compiler. This is what gpu.js calls `constants`.
//
// A template makes one kernel for each size. The distance from one load to the next is then part of
// the instruction, and the loop unrolls with no remainder. gpu.js compiles when the program runs;
// nvcc compiles beforehand, so a size that is not listed below has to use the first rung.
//
// Limit: still two loads for every multiply-add.
#include "matmul.h"

#include "common/cuda_check.h"

template <int SIZE>
static __global__ void constant_size(const float *a, const float *b, float *c) {
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= SIZE || column >= SIZE) {
        return;
    }
    const float *a_row = a + row * SIZE;
    const float *b_column = b + column;
    float sum = 0;
#pragma unroll 32
    for (int i = 0; i < SIZE; i++) {
        sum += a_row[i] * b_column[i * SIZE];
    }
    c[row * SIZE + column] = sum;
}

typedef void Kernel(const float *a, const float *b, float *c);

static Kernel *kernel_for(Shape shape) {
    bool is_square = shape.m == shape.n && shape.n == shape.k;
    switch (is_square ? shape.n : 0) {
    case 4:
        return constant_size<4>;
    case 128:
        return constant_size<128>;
    case 512:
        return constant_size<512>;
    case 1024:
        return constant_size<1024>;
    case 2048:
        return constant_size<2048>;
    case 4096:
        return constant_size<4096>;
    default:
        return NULL;
    }
}

bool is_compiled_for(Shape shape) {
    return kernel_for(shape) != NULL;
}

void launch_constant_size(const float *a, const float *b, float *c, Shape shape) {
    Kernel *kernel = kernel_for(shape);
    if (kernel == NULL) {
        launch_per_output(a, b, c, shape);
        return;
    }
    dim3 threads(32, 16);
    dim3 blocks((shape.n + 31) / 32, (shape.m + 15) / 16);
    kernel<<<blocks, threads>>>(a, b, c);
    CUDA_CHECK(cudaGetLastError());
}
