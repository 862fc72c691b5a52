// Part of by_shape: several rows to a warp. Each stays in the registers of a few lanes.
//
// Shuffles alone find the maximum and the sum. So there is no shared memory and no barrier on the
// way from a load to its store, and in a small matrix the length of that way is all that counts.
#include "rows.h"

#include "common/cuda_check.h"

enum { BLOCK = 128 };

// The block is LANES threads wide, and has a row for each y.
template <int LANES, int PER_LANE>
static __global__ void short_rows(const float *in, float *out, Shape shape) {
    // Lanes that have no row must still take part in the shuffles.
    int row = blockIdx.x * (BLOCK / LANES) + threadIdx.y;
    unsigned columns = row < shape.rows ? shape.columns : 0;
    size_t start = (size_t)row * shape.columns + threadIdx.x;

    float values[PER_LANE];
    float row_max = LOWEST;
#pragma unroll
    for (int k = 0; k < PER_LANE; k++) {
        values[k] = threadIdx.x + k * LANES < columns ? in[start + k * LANES] : -INFINITY;
        row_max = fmaxf(row_max, values[k]);
    }
    row_max = warp_reduce(MAXIMUM, row_max, LANES);

    float sum = 0;
#pragma unroll
    for (int k = 0; k < PER_LANE; k++) {
        values[k] = __expf(values[k] - row_max);
        sum += values[k];
    }
    sum = warp_reduce(SUM, sum, LANES);
    float scale = sum == 0 ? 0 : __fdividef(1, sum); // one_over(), by the hardware's quick division

#pragma unroll
    for (int k = 0; k < PER_LANE; k++) {
        if (threadIdx.x + k * LANES < columns) {
            out[start + k * LANES] = values[k] * scale;
        }
    }
}

template <int LANES, int PER_LANE>
static void launch(const float *in, float *out, Shape shape) {
    dim3 threads(LANES, BLOCK / LANES);
    unsigned blocks = (shape.rows + threads.y - 1) / threads.y;
    short_rows<LANES, PER_LANE><<<blocks, threads>>>(in, out, shape);
    CUDA_CHECK(cudaGetLastError());
}

// A lane takes about four scores. With two, there are too few loads in flight. With eight for each
// of very few lanes, a warp's stores are spread too thinly over their sectors.
void launch_short_rows(const float *in, float *out, Shape shape) {
    if (shape.columns <= 1 * 4) {
        launch<1, 4>(in, out, shape);
    } else if (shape.columns <= 2 * 4) {
        launch<2, 4>(in, out, shape);
    } else if (shape.columns <= 4 * 4) {
        launch<4, 4>(in, out, shape);
    } else if (shape.columns <= 8 * 4) {
        launch<8, 4>(in, out, shape);
    } else if (shape.columns <= 8 * 6) {
        launch<8, 6>(in, out, shape);
    } else if (shape.columns <= 16 * 6) {
        launch<16, 6>(in, out, shape);
    } else if (shape.columns <= WARP * 4) {
        launch<WARP, 4>(in, out, shape);
    } else {
        launch<WARP, MAX_SHORT_ROW / WARP>(in, out, shape);
    }
}
