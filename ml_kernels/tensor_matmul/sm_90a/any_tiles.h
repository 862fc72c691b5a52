// by_shape's two kernels. In both, the grid's z counts the splits of k.
#pragma once

#include "fitted_tile.h"

#include "common/split_k.h"
#include "ml_kernels/ptx/warpgroups.h"

// A consumer warp for every 16 rows, and after those the producer's.
static constexpr int threads_for(int rows) {
    return (rows / WARP_ROWS + 1) * 32;
}

// For every thread, first of all.
template <int ROWS, int COLUMNS>
static __device__ __forceinline__ Slices start_block(FittedStorage<ROWS, COLUMNS> *shared,
                                                     const FittedParams *params, int warp) {
    const int CONSUMING_WARPS = ROWS / WARP_ROWS;
    if (warp == CONSUMING_WARPS && elect_one()) {
        prefetch_tensor_map(&params->a);
        prefetch_tensor_map(&params->b);
        prefetch_tensor_map(&params->out);
        pipeline_init(&shared->pipeline, CONSUMING_WARPS);
    }
    __syncthreads();
    int first = first_step(blockIdx.z, params->slices);
    return {first, first_step(blockIdx.z + 1, params->slices) - first};
}

template <int ROWS, int COLUMNS>
static __device__ __forceinline__ Coordinates tile_at(const FittedParams *params, int place,
                                                      int line) {
    int down = params->lines_are_rows ? line : place;
    int across = params->lines_are_rows ? place : line;
    return {(int)blockIdx.z, down * ROWS, across * COLUMNS};
}

// A block for each tile, all running at once. The blocks that need a slice ask for it at about the
// same time, and then it is not needed again. So the loads are streaming ones.
template <int ROWS, int COLUMNS>
static __global__ void __launch_bounds__(threads_for(ROWS), 1)
    streaming(const __grid_constant__ FittedParams params) {
    extern __shared__ Panel memory[];
    auto *shared = (FittedStorage<ROWS, COLUMNS> *)memory;
    int warp = uniform_warp_index();
    Slices slices = start_block(shared, &params, warp);

    Coordinates tile = tile_at<ROWS, COLUMNS>(&params, blockIdx.x, blockIdx.y);
    if (warp < ROWS / WARP_ROWS) {
        cudaTriggerProgrammaticLaunchCompletion(); // see add_when_ready
        make_tile(shared, &params, tile, slices, 0, warp);
        tma_wait_for_stores<0>();
    } else if (elect_one()) {
        load_tile(shared, &params, tile, slices, 0, true);
    }
}

// As in the persistent rung, a block loops over tiles, and its producer runs ahead into the next.
template <int ROWS, int COLUMNS>
static __global__ void __launch_bounds__(threads_for(ROWS), 1)
    looping(const __grid_constant__ FittedParams params) {
    extern __shared__ Panel memory[];
    auto *shared = (FittedStorage<ROWS, COLUMNS> *)memory;
    int warp = uniform_warp_index();
    Slices slices = start_block(shared, &params, warp);

    unsigned item = 0, in_line = params.tiles_in_line;
    if (warp < ROWS / WARP_ROWS) {
        cudaTriggerProgrammaticLaunchCompletion();
        for (unsigned i = blockIdx.x; i < params.tiles; i += gridDim.x, item += slices.count) {
            Coordinates tile = tile_at<ROWS, COLUMNS>(&params, i % in_line, i / in_line);
            make_tile(shared, &params, tile, slices, item, warp);
        }
        tma_wait_for_stores<0>();
    } else if (elect_one()) {
        for (unsigned i = blockIdx.x; i < params.tiles; i += gridDim.x, item += slices.count) {
            Coordinates tile = tile_at<ROWS, COLUMNS>(&params, i % in_line, i / in_line);
            load_tile(shared, &params, tile, slices, item, false);
        }
    }
}
