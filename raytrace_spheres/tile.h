// A block draws one square tile of the picture, and each of its threads a few pixels of one column.
#pragma once

#include "ray.h"

enum {
    TILE = 32,
    PIXELS_PER_THREAD = 4,
    TILE_THREADS = TILE * TILE / PIXELS_PER_THREAD,
};

static inline dim3 tiles_of(Size size) {
    return dim3((size.width + TILE - 1) / TILE, (size.height + TILE - 1) / TILE);
}

// Whether the sphere lies wholly on the side of greater `across` of the plane through the eye on
// which across / z = edge / depth. Both sides of the comparison are squared, to spare a root.
static __device__ inline bool is_beyond(float across, float4 shape, float edge, float depth) {
    float gap = across * depth - shape.z * edge;
    return gap > 0 && gap * gap > shape.w * shape.w * (edge * edge + depth * depth);
}

// The rays of a rectangle of pixels, from (x, y) up, lie between four planes. A sphere beyond any
// of them is out of sight. Half a pixel's margin keeps roundings from dropping one that is not.
static __device__ inline bool may_be_seen(float4 shape, int x, int y, Size area, Size size) {
    float depth = size.height;
    float left = size.width / 2 - x + 0.5f; // The x axis points to the left.
    float bottom = y - 0.5f * size.height - 0.5f;
    bool is_beside = is_beyond(shape.x, shape, left, depth) ||
                     is_beyond(-shape.x, shape, area.width - left, depth);
    bool is_above = is_beyond(shape.y, shape, bottom + area.height, depth);
    bool is_below = is_beyond(-shape.y, shape, -bottom, depth);
    bool is_behind = shape.z + shape.w <= 0;
    return !(is_beside || is_above || is_below || is_behind);
}

// The spheres of one batch that this block's tile may see, in shared memory.
typedef struct {
    float4 shapes[TILE_THREADS];
    int indices[TILE_THREADS];
    int count;
} Survivors;

static __device__ inline void keep_if_seen(Survivors *survivors, const Sphere *spheres, int index,
                                           Size size) {
    float4 shape = shape_of(&spheres[index]);
    if (may_be_seen(shape, blockIdx.x * TILE, blockIdx.y * TILE, {TILE, TILE}, size)) {
        int slot = atomicAdd(&survivors->count, 1);
        survivors->shapes[slot] = shape;
        survivors->indices[slot] = index;
    }
}

// One thread's pixels. The loops over them unroll, so the arrays live in registers.
typedef struct {
    int x, y; // the lowest
    Ray rays[PIXELS_PER_THREAD];
    Hit nearest[PIXELS_PER_THREAD];
} Column;

static __device__ inline Column column_start(Size size) {
    Column column;
    column.x = blockIdx.x * TILE + threadIdx.x % TILE;
    column.y = blockIdx.y * TILE + threadIdx.x / TILE * PIXELS_PER_THREAD;
    for (int row = 0; row < PIXELS_PER_THREAD; row++) {
        column.rays[row] = ray_through(column.x, column.y + row, size);
        column.nearest[row] = no_hit();
    }
    return column;
}

static __device__ inline void column_test(Column *column, const Survivors *survivors) {
    int count = survivors->count;
    for (int i = 0; i < count; i++) {
        float4 shape = survivors->shapes[i];
        int index = survivors->indices[i];
        for (int row = 0; row < PIXELS_PER_THREAD; row++) {
            test_sphere(column->rays[row], shape, index, &column->nearest[row]);
        }
    }
}

static __device__ inline void column_store(const Column *column, uchar4 *pixels, Size size,
                                           const Sphere *spheres) {
    for (int row = 0; row < PIXELS_PER_THREAD; row++) {
        int y = column->y + row;
        if (column->x < size.width && y < size.height) {
            pixels[(size_t)y * size.width + column->x] = shade(column->nearest[row], spheres);
        }
    }
}
