// What each step makes of one pixel. Every rung uses these, so the rungs differ only in where the
// pixels travel.
#pragma once

#include "pipeline.h"

// Both 3 x 3 filters can be done one row at a time, and these sums are all that they need of a row.
typedef struct {
    uchar4 middle;
    int3 smooth; // left + 2 middle + right, for red, green and blue
    int3 slope;  // right - left
} RowSums;

static __host__ __device__ inline bool needs_neighbours(Step step) {
    return step == STEP_BLUR || step == STEP_EDGES;
}

static __device__ inline int3 one_two_one(int3 a, int3 b, int3 c) {
    return make_int3(a.x + 2 * b.x + c.x, a.y + 2 * b.y + c.y, a.z + 2 * b.z + c.z);
}

static __device__ inline int3 minus(int3 a, int3 b) {
    return make_int3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static __device__ inline int3 colour_of(uchar4 pixel) {
    return make_int3(pixel.x, pixel.y, pixel.z);
}

// Past the border, the nearest pixel inside stands in.
static __device__ inline RowSums sum_row(const uchar4 *image, Size size, int x, int y) {
    const uchar4 *row = image + min(max(y, 0), size.height - 1) * size.width;
    uchar4 middle = row[x];
    int3 left = colour_of(row[max(x - 1, 0)]);
    int3 right = colour_of(row[min(x + 1, size.width - 1)]);
    return {middle, one_two_one(left, colour_of(middle), right), minus(right, left)};
}

static __device__ inline uchar4 grey(uchar4 pixel) {
    unsigned level = (299U * pixel.x + 587U * pixel.y + 114U * pixel.z + 500) / 1000;
    return make_uchar4(level, level, level, pixel.w);
}

static __device__ inline uchar4 blur(RowSums below, RowSums here, RowSums above) {
    int3 sum = one_two_one(below.smooth, here.smooth, above.smooth);
    return make_uchar4((sum.x + 8) >> 4, (sum.y + 8) >> 4, (sum.z + 8) >> 4, here.middle.w);
}

static __device__ inline int steepness(int dx, int dy) {
    // The 0.1 changes no result, and spares flat areas the slow path that sqrtf takes for zero.
    return min(__float2int_rn(sqrtf((float)(dx * dx + dy * dy) + 0.1f)), 255);
}

// Sobel's operator, on each colour.
static __device__ inline uchar4 edges(RowSums below, RowSums here, RowSums above) {
    int3 dx = one_two_one(below.slope, here.slope, above.slope);
    int3 dy = minus(above.smooth, below.smooth);
    return make_uchar4(steepness(dx.x, dy.x), steepness(dx.y, dy.y), steepness(dx.z, dy.z),
                       here.middle.w);
}
