// Each thread works out 8 x 8 entries of C, and keeps their sums in registers.
//
// 8 floats of A and 8 of B now feed 64 multiply-adds, where they fed 8. A thread's rows and columns
// lie 16 apart, so that neighbouring threads still touch neighbouring floats.
//
// Limit: waiting. The block loads, waits, computes and waits again, four bytes to a load.
#include "entries.h"
#include "matmul.h"

#include "common/cuda_check.h"

enum { SIDE = 16, OWN = 8, TILE = SIDE * OWN, DEPTH = SIDE };

static __global__ void __launch_bounds__(256, 2)
    register_tiles(const float *a, const float *b, float *c, Shape shape) {
    __shared__ float a_tile[TILE][DEPTH];
    __shared__ float b_tile[DEPTH][TILE];
    int x = threadIdx.x;
    int y = threadIdx.y;
    int left = blockIdx.x * TILE;
    int top = blockIdx.y * TILE;

    // An array stays in registers only if every index is a constant once the loops are unrolled.
    float sums[OWN][OWN] = {};
    for (int start = 0; start < shape.k; start += DEPTH) {
        for (int own = 0; own < OWN; own++) {
            int row = y + own * SIDE;
            int column = x + own * SIDE;
            a_tile[row][x] = load_or_zero(a, shape.m, shape.k, top + row, start + x);
            b_tile[y][column] = load_or_zero(b, shape.k, shape.n, start + y, left + column);
        }
        __syncthreads();
        for (int i = 0; i < DEPTH; i++) {
            float from_a[OWN];
            float from_b[OWN];
            for (int own = 0; own < OWN; own++) {
                from_a[own] = a_tile[y + own * SIDE][i];
                from_b[own] = b_tile[i][x + own * SIDE];
            }
            for (int row = 0; row < OWN; row++) {
                for (int column = 0; column < OWN; column++) {
                    sums[row][column] += from_a[row] * from_b[column];
                }
            }
        }
        __syncthreads();
    }
#pragma unroll
    for (int row = 0; row < OWN; row++) {
        for (int column = 0; column < OWN; column++) {
            store_if_inside(c, shape.m, shape.n, top + y + row * SIDE, left + x + column * SIDE,
                            sums[row][column]);
        }
    }
}

void launch_register_tiles(const float *a, const float *b, float *c, Shape shape) {
    dim3 threads(SIDE, SIDE);
    dim3 blocks((shape.n + TILE - 1) / TILE, (shape.m + TILE - 1) / TILE);
    register_tiles<<<blocks, threads>>>(a, b, c, shape);
    CUDA_CHECK(cudaGetLastError());
}
