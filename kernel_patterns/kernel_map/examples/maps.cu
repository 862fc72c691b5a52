// `createKernelMap`: a result, and an intermediate value that is kept beside it.
//
// (a + b) * c is the ladder's fused kernel. (a + b) / c has the same form.
#include "../kernel_map.h"
#include "examples.h"

#include "common/cuda_check.h"

static __global__ void add_and_divide(const float *a, const float *b, const float *c, float *sum,
                                      float *quotient) {
    float kept = a[threadIdx.x] + b[threadIdx.x];
    sum[threadIdx.x] = kept;
    quotient[threadIdx.x] = kept / c[threadIdx.x];
}

static void show_add_and_multiply(void) {
    const float inputs[3][4] = {{0, 0, 0, 0}, {0, 1, 2, 3}, {2, 2, 2, 2}};
    float *abc = device_copy_of((const float *)inputs, dim3(4, 3));
    Vectors vectors = {abc, abc + 4, abc + 8, device_array(4), device_array(4), 4};
    launch_fused(vectors);
    show_and_free("multiply_sum", vectors.sum, 4);
    show_and_free("multiply_result", vectors.product, 4);
    CUDA_CHECK(cudaFree(abc));
}

static void show_add_and_divide(void) {
    const float inputs[3][3] = {{1, 2, 3}, {1, 5, 7}, {3, 2, 4}};
    float *abc = device_copy_of((const float *)inputs, dim3(3, 3));
    float *sum = device_array(3);
    float *quotient = device_array(3);
    add_and_divide<<<1, 3>>>(abc, abc + 3, abc + 6, sum, quotient);
    CUDA_CHECK(cudaGetLastError());
    show_and_free("divide_sum", sum, 3);
    show_and_free("divide_result", quotient, 3);
    CUDA_CHECK(cudaFree(abc));
}

void show_maps(void) {
    show_add_and_multiply();
    show_add_and_divide();
}
