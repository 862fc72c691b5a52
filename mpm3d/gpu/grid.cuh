// A grid of fixed-point sums, which remembers where it has been touched.
#pragma once

#include "bins.cuh"
#include "fixed_point.cuh"

typedef struct {
    Sums *nodes;
    int *touched; // for each page, whether it may hold anything but zeros; or NULL
    int bit;      // which it sets there, so that several grids can share the flags
} Grid;

static inline size_t page_flag_bytes(int n) {
    return page_count(n) * sizeof(int);
}

static __device__ __forceinline__ void touch(Grid grid, unsigned page) {
    if (grid.touched != NULL) {
        atomicOr(&grid.touched[page], grid.bit);
    }
}

// Called by every thread of a launch. Each lane looks at one page's flag, and then its warp clears
// those that were set. The last blocks go first, because they are the ones likely to have no job.
static __device__ __forceinline__ void clear_touched_pages(Grid grid, int n) {
    unsigned pages = (unsigned)page_count(n);
    unsigned lane = threadIdx.x % WARP;
    unsigned first = (gridDim.x - 1 - blockIdx.x) * JOB_THREADS + threadIdx.x - lane;
    for (; first < pages; first += gridDim.x * JOB_THREADS) {
        bool touched = first + lane < pages && grid.touched[first + lane];
        if (touched) {
            grid.touched[first + lane] = 0;
        }
        for (unsigned left = __ballot_sync(WHOLE_WARP, touched); left != 0; left &= left - 1) {
            unsigned page = first + __ffs((int)left) - 1;
            Sums *nodes = &grid.nodes[page * PAGE_NODES + lane];
            nodes[0] = make_int4(0, 0, 0, 0);
            nodes[WARP] = make_int4(0, 0, 0, 0);
        }
    }
}

size_t grid_bytes(int n);
Grid create_grid(int n); // of zeros
void destroy_grid(Grid grid);
