// A flush for blocks that stay. It zeroes the tile as it reads it, and reads only the rows that
// particles have added to: two thirds of them in a full bin, and far fewer in spray.
#pragma once

#include "cube_tile.cuh"

// For each thread, all that scatter() returned to it.
typedef struct __align__(8) {
    unsigned short of_thread[JOB_THREADS];
}
UsedRows;

// Moves the column's nodes from `first` to `last`, unless no lane has any of them in `layers`.
static __device__ __forceinline__ void drain_layers(Column column, size_t stride, unsigned layers,
                                                    int first, int last) {
    unsigned wanted = (2U << last) - (1U << first);
    if (!__any_sync(WHOLE_WARP, (layers & wanted) != 0)) {
        return;
    }
    int sums[TILE];
#pragma unroll
    for (int i = first; i <= last; i++) {
        sums[i] = atomicExch(&column.in_tile[CubeTile::slot(0, i)], 0);
    }
#pragma unroll
    for (int i = first; i <= last; i++) {
        atomicAdd(column.in_grid + i * stride, sums[i]);
    }
}

static __device__ __forceinline__ void drain_sums(CubeTile *tile, const UsedRows *used, int n,
                                                  Grid grid, Job job) {
    unsigned rows = 0; // Each warp looks at every thread's.
#pragma unroll
    for (int t = 0; t < JOB_WARPS; t++) {
        rows |= used->of_thread[threadIdx.x % WARP * JOB_WARPS + t];
    }
    size_t stride = 4U * n * n;
#pragma unroll 1
    for (unsigned first_j = 0; first_j < TILE; first_j += JOB_WARPS) {
        unsigned j = first_j + threadIdx.x / WARP;
        Column column = my_column(tile, n, grid, job, j);
        unsigned layers = rows >> (TILE + j) & 1 ? rows : 0;
        drain_layers(column, stride, layers, 1, TILE - 2);
        drain_layers(column, stride, layers, 0, 0);
        drain_layers(column, stride, layers, TILE - 1, TILE - 1);
    }
    touch_tile(grid, n, job);
}
