// Loads and stores for tiles that may hang over the edge of a matrix. Zeros stand in for what is
// outside, and add nothing to a sum.
#pragma once

#include <cuda_runtime.h>

static __device__ inline float load_or_zero(const float *matrix, int rows, int columns, int row,
                                            int column) {
    return row < rows && column < columns ? matrix[row * columns + column] : 0;
}

static __device__ inline void store_if_inside(float *matrix, int rows, int columns, int row,
                                              int column, float value) {
    if (row < rows && column < columns) {
        matrix[row * columns + column] = value;
    }
}

// Four floats of a row, from a column that is a multiple of 4. They move as one float4 only if
// their address is a multiple of 16 bytes, which takes a row length that is a multiple of 4.
// WHOLE promises that length, and that no tile hangs over: the tests then compile to nothing.
template <bool WHOLE>
static __device__ inline float4 load_four(const float *matrix, int rows, int columns, int row,
                                          int column) {
    if (WHOLE || (row < rows && column < columns && columns % 4 == 0)) {
        return *(const float4 *)&matrix[row * columns + column];
    }
    return make_float4(load_or_zero(matrix, rows, columns, row, column),
                       load_or_zero(matrix, rows, columns, row, column + 1),
                       load_or_zero(matrix, rows, columns, row, column + 2),
                       load_or_zero(matrix, rows, columns, row, column + 3));
}

template <bool WHOLE>
static __device__ inline void store_four(float *matrix, int rows, int columns, int row, int column,
                                         const float *values) {
    if (WHOLE) {
        *(float4 *)&matrix[row * columns + column] =
            make_float4(values[0], values[1], values[2], values[3]);
    } else {
        for (int i = 0; i < 4; i++) {
            store_if_inside(matrix, rows, columns, row, column + i, values[i]);
        }
    }
}

// From shared memory into four registers, with one instruction.
static __device__ inline void read_four(float *values, const float *source) {
    float4 four = *(const float4 *)source;
    values[0] = four.x;
    values[1] = four.y;
    values[2] = four.z;
    values[3] = four.w;
}
