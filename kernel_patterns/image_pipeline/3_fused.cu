// One kernel does every step, on a tile in shared memory. Global memory is read and written once.
//
// A block treats its tile as a small image. Where the tile was cut from a larger one its border
// comes out wrong, and each filter carries the error one pixel further in. So tiles overlap by a
// halo of one pixel per filter, and only their middles are kept. A thread walks up a column, and
// keeps the last two rows' sums in registers.
//
// Limit: arithmetic, above all the three square roots of `edges`.
#include "steps.h"

#include "common/cuda_check.h"

enum { TILE = 64, ROWS_EACH = 16 };

static __device__ inline void filter_column(Step step, const uchar4 *source, uchar4 *target,
                                            Size size, int x, int first, int end) {
    RowSums below = sum_row(source, size, x, first - 1);
    RowSums here = sum_row(source, size, x, first);
    for (int y = first; y < end; y++) {
        RowSums above = sum_row(source, size, x, y + 1);
        target[y * size.width + x] =
            step == STEP_BLUR ? blur(below, here, above) : edges(below, here, above);
        below = here;
        here = above;
    }
}

static __global__ void fused(Pipeline pipeline, int halo, const uchar4 *input, uchar4 *output,
                             Size size) {
    __shared__ uchar4 tiles[2][TILE * TILE];
    // The part of the image that this block keeps, and the tile around it.
    int kept = TILE - 2 * halo;
    int kept_left = blockIdx.x * kept;
    int kept_bottom = blockIdx.y * kept;
    int left = max(kept_left - halo, 0);
    int bottom = max(kept_bottom - halo, 0);
    Size tile = {min(TILE, size.width - left), min(TILE, size.height - bottom)};
    size_t corner = ((size_t)blockIdx.z * size.height + bottom) * size.width + left;

    // This thread's part of a column. Outside the image it is empty, but the thread must stay for
    // the barriers.
    int x = threadIdx.x;
    int first = threadIdx.y * ROWS_EACH;
    int end = x < tile.width ? min(first + ROWS_EACH, tile.height) : first;

    uchar4 *current = tiles[0];
    for (int y = first; y < end; y++) {
        current[y * tile.width + x] = input[corner + y * size.width + x];
    }
    for (int i = 0; i < pipeline.count; i++) {
        Step step = pipeline.steps[i];
        if (needs_neighbours(step)) {
            uchar4 *other = current == tiles[0] ? tiles[1] : tiles[0];
            __syncthreads(); // The neighbours are written, and nobody still reads the other tile.
            if (first < end) {
                filter_column(step, current, other, tile, x, first, end);
            }
            current = other;
        } else if (step == STEP_GREY) {
            for (int y = first; y < end; y++) {
                current[y * tile.width + x] = grey(current[y * tile.width + x]);
            }
        }
    }
    if (left + x >= kept_left && left + x < kept_left + kept) {
        int kept_end = min(end, kept_bottom + kept - bottom);
        for (int y = max(first, kept_bottom - bottom); y < kept_end; y++) {
            output[corner + y * size.width + x] = current[y * tile.width + x];
        }
    }
}

void launch_fused(const Job *job) {
    int halo = 0;
    for (int i = 0; i < job->pipeline.count; i++) {
        halo += needs_neighbours(job->pipeline.steps[i]) ? 1 : 0;
    }
    int kept = TILE - 2 * halo;
    Size size = job->stack.size;
    dim3 threads(TILE, TILE / ROWS_EACH);
    dim3 blocks((size.width + kept - 1) / kept, (size.height + kept - 1) / kept, job->stack.count);
    fused<<<blocks, threads>>>(job->pipeline, halo, job->input, job->output, size);
    CUDA_CHECK(cudaGetLastError());
}
