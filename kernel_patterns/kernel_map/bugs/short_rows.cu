// A deliberate mistake: the output is 3 x 3, but the input's rows hold only two values.
//
// Memory has no rows. values[0][2] is simply the float after values[0][1], which is the next row's
// first. Only values[2][2] lies outside the allocation, and that is the read that --sanitize names.
#include "../examples/examples.h"

#include "common/cuda_check.h"

static __global__ void short_rows(const float *values, unsigned row_length, float *result) {
    unsigned x = threadIdx.x;
    unsigned y = threadIdx.y;
    result[y * blockDim.x + x] = values[y * row_length + x]; // MISTAKE: x reaches 2 in rows of 2
}

void show_short_rows(void) {
    const float rows[3][2] = {{1, 2}, {3, 4}, {5, 6}};
    dim3 shape(3, 3);
    float *values = device_copy_of((const float *)rows, dim3(2, 3));
    float *result = device_array(shape);
    short_rows<<<1, shape>>>(values, 2, result);
    CUDA_CHECK(cudaGetLastError());
    show_and_free("short_rows", result, shape);
    CUDA_CHECK(cudaFree(values));
}
