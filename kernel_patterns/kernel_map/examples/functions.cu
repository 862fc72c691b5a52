// Helper functions: gpu.js's `addFunction` and `setFunctions`.
//
// Nothing needs registering. A function marked __device__ can be called from any kernel in its
// file, and from other such functions. The compiler inlines it, so the call costs nothing.
#include "examples.h"

#include "common/cuda_check.h"

enum { COUNT = 20 };

static __device__ float subtract(float a, float b) {
    return a - b;
}

static __global__ void difference(const float *a, const float *b, float *result) {
    result[threadIdx.x] = subtract(a[threadIdx.x], b[threadIdx.x]);
}

static __global__ void difference_plus_1(const float *a, const float *b, float *result) {
    result[threadIdx.x] = subtract(a[threadIdx.x], b[threadIdx.x]) + 1;
}

void show_functions(void) {
    float squares[COUNT];
    float line[COUNT];
    for (int i = 0; i < COUNT; i++) {
        squares[i] = (float)(i * i);
        line[i] = 3 * (float)i + 0.5f;
    }
    float *a = device_copy_of(squares, COUNT);
    float *b = device_copy_of(line, COUNT);
    float *first = device_array(COUNT);
    float *second = device_array(COUNT);
    difference<<<1, COUNT>>>(a, b, first);
    difference_plus_1<<<1, COUNT>>>(a, b, second);
    CUDA_CHECK(cudaGetLastError());
    show_and_free("difference", first, COUNT);
    show_and_free("difference_plus_1", second, COUNT);
    CUDA_CHECK(cudaFree(a));
    CUDA_CHECK(cudaFree(b));
}
