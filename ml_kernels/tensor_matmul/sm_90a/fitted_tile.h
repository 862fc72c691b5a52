// For by_shape: what the producer and the consumers of the wgmma rung do, for a tile of any size
// and a part of k.
#pragma once

#include "epilogue.h"

typedef struct {
    CUtensorMap a, b, out; // `out` has a layer for each split of k
    int slices;
    unsigned tiles, tiles_in_line; // A line of tiles is a column, or else a row.
    bool lines_are_rows;
} FittedParams;

// The stages take as much memory as the other rungs' do, so smaller slices get more of them.
template <int ROWS, int COLUMNS>
struct FittedStorage {
    static const int BYTES = (ROWS + COLUMNS) * PANEL_COLUMNS * sizeof(half);
    static const int STAGE_COUNT = STAGES * sizeof(Slice) / BYTES;

    int4 slices[STAGE_COUNT][ROWS + COLUMNS][CHUNKS_IN_ROW]; // the rows of `a`, then those of `b`
    Staging staging;
    Pipeline<STAGE_COUNT> pipeline;
};

// A block's part of k, in slices.
typedef struct {
    int first, count;
} Slices;

// For the producer. `item` is the number of slices that the block has loaded before.
template <int ROWS, int COLUMNS>
static __device__ __forceinline__ void load_tile(FittedStorage<ROWS, COLUMNS> *shared,
                                                 const FittedParams *params, Coordinates tile,
                                                 Slices slices, unsigned item, bool is_streaming) {
    for (int i = 0; i < slices.count; i++, item++) {
        Mbarrier *full = producer_acquire(&shared->pipeline, item, shared->BYTES);
        auto rows = shared->slices[item % shared->STAGE_COUNT];
        Panel *a = (Panel *)rows, *b = (Panel *)&rows[ROWS];
        int k = (slices.first + i) * PANEL_COLUMNS;
        if (is_streaming) {
            tma_load_streaming(a, &params->a, {0, tile.row, k}, full);
            tma_load_streaming(b, &params->b, {0, tile.column, k}, full);
        } else {
            tma_load(a, &params->a, {0, tile.row, k}, full);
            tma_load(b, &params->b, {0, tile.column, k}, full);
        }
    }
}

// For a consumer warp. It leaves its last stores in flight.
template <int ROWS, int COLUMNS>
static __device__ __forceinline__ void make_tile(FittedStorage<ROWS, COLUMNS> *shared,
                                                 const FittedParams *params, Coordinates tile,
                                                 Slices slices, unsigned item, int warp) {
    int top = warp / (WARPGROUP / 32) * WARPGROUP_ROWS;
    float sums[COLUMNS / 2] = {};
    __builtin_assume(slices.count > 0); // or the compiler makes each wgmma wait for the one before
    // A small tile's slice takes so few cycles that the loop's own instructions count.
#pragma unroll 4
    for (int i = 0; i < slices.count; i++, item++) {
        const Panel *slice = (Panel *)shared->slices[consumer_wait(&shared->pipeline, item)];
        wgmma_fence();
#pragma unroll
        for (int k = 0; k < PANEL_COLUMNS; k += K_STEP) {
            wgmma_ss(sums, matrix_descriptor(slice, top, k), matrix_descriptor(slice, ROWS, k),
                     k > 0 || i > 0);
        }
        wgmma_commit();
        wgmma_wait<1>();
        if (i > 0) {
            consumer_release(&shared->pipeline, item - 1);
        }
    }
    wgmma_wait<0>(sums);
    consumer_release(&shared->pipeline, item - 1);

    tma_wait_for_stores<0>(); // The tile before may have ended in the panel that this starts with.
#pragma unroll
    for (int part = 0; part < COLUMNS / PART_COLUMNS; part++) {
        store_part(&sums[part * SUMS_IN_PART], part, &shared->staging, &params->out, tile);
    }
}
