// Outputs of up to three dimensions, and `this.thread`.
//
//     gpu.createKernel(function () { return this.thread.x % 2; }).setOutput([6, 2, 1])
//
// gpu.js stores what the function returns. In CUDA the thread works out the place itself: x runs
// fastest, then y, then z, which is the order of gpu.js's result[z][y][x].
#include "examples.h"

#include "common/cuda_check.h"

static __global__ void x_modulo(float *result, unsigned divisor) {
    unsigned place = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    result[place] = (float)(threadIdx.x % divisor);
}

void show_outputs(void) {
    dim3 shape(6, 2, 1);
    float *result = device_array(shape);
    x_modulo<<<1, shape>>>(result, 2); // A number is passed by value, as to any C function.
    CUDA_CHECK(cudaGetLastError());
    show_and_free("x_mod_2", result, shape);
}
