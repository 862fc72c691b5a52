// Nested arrays, flat `Input`, and a result that stays on the device.
//
// Device memory is always flat. A nested array is its rows one after another, and values[y][x] is
// values[y * width + x]. The same nine floats can therefore be indexed in either way.
#include "examples.h"

#include "common/cuda_check.h"

// gpu.js: return values[this.thread.y][this.thread.x];
static __global__ void by_row_and_column(const float *values, float *result) {
    unsigned place = threadIdx.y * blockDim.x + threadIdx.x;
    result[place] = values[place];
}

// gpu.js: return values[this.thread.x] + values[this.thread.y];
static __global__ void by_flat_index(const float *values, float *result) {
    result[threadIdx.y * blockDim.x + threadIdx.x] = values[threadIdx.x] + values[threadIdx.y];
}

static void show_nested(void) {
    const float rows[3][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}};
    dim3 shape(3, 3);
    float *values = device_copy_of((const float *)rows, shape);
    float *result = device_array(shape);
    by_row_and_column<<<1, shape>>>(values, result);
    CUDA_CHECK(cudaGetLastError());
    show_and_free("nested", result, shape);
    CUDA_CHECK(cudaFree(values));
}

static void show_flat(void) {
    const float flat[] = {2, 4, 6, 1, 3, 5, 8, 10, 12};
    dim3 shape(3, 3);
    float *values = device_copy_of(flat, shape);
    float *sums = device_array(shape);
    float *rows = device_array(shape);
    by_flat_index<<<1, shape>>>(values, sums);
    by_row_and_column<<<1, shape>>>(values, rows);
    CUDA_CHECK(cudaGetLastError());
    show_and_free("flat_x_plus_y", sums, shape);
    show_and_free("flat_as_rows", rows, shape);
    CUDA_CHECK(cudaFree(values));
}

// gpu.js needs `outputToTexture` for this. In CUDA nothing comes back until cudaMemcpy fetches it.
static void show_kept_on_device(void) {
    const float rows[2][3] = {{1, 2, 3}, {4, 5, 6}};
    dim3 shape(3, 2);
    float *values = device_copy_of((const float *)rows, shape);
    float *kept = device_array(shape);
    float *result = device_array(shape);
    by_row_and_column<<<1, shape>>>(values, kept);
    by_row_and_column<<<1, shape>>>(kept, result);
    CUDA_CHECK(cudaGetLastError());
    show_and_free("kept_on_device", result, shape);
    CUDA_CHECK(cudaFree(values));
    CUDA_CHECK(cudaFree(kept));
}

void show_arguments(void) {
    show_nested();
    show_flat();
    show_kept_on_device();
}
