// Between a field's grids and a block's tiles. The tiles themselves are the lesson's.
#pragma once

#include "../../gpu/drain.cuh"
#include "../../gpu/velocity_tile.cuh"
#include "kernels.cuh"

typedef struct {
    float nodes[TILE * VelocityTile::I_STRIDE];
} FillTile;

// This thread's node of the tile, or one of the next few along i.
static __device__ __forceinline__ unsigned my_node(int n, Job job, int l) {
    int3 mine = my_first_node();
    return node_number(n, job.i + mine.x + l, job.j + mine.y, job.k + mine.z);
}

// This thread's share of a tile's velocities and fills, on their way from the grid.
typedef struct {
    float4 nodes[NODES_PER_THREAD];
} FetchedFlow;

static __device__ __forceinline__ FetchedFlow fetch_flow(const float4 *grid, int n, Job job) {
    FetchedFlow fetched;
#pragma unroll
    for (int l = 0; l < NODES_PER_THREAD; l++) {
        fetched.nodes[l] = grid[my_node(n, job, l)];
    }
    return fetched;
}

// `fill` may be NULL.
static __device__ __forceinline__ void store_flow(VelocityTile *tile, FillTile *fill,
                                                  const FetchedFlow *fetched) {
    int3 mine = my_first_node();
    Vec3 v[NODES_PER_THREAD];
#pragma unroll
    for (int l = 0; l < NODES_PER_THREAD; l++) {
        v[l] = position(fetched->nodes[l]);
        if (fill != NULL) {
            fill->nodes[velocity_slot(mine.x + l, mine.y, mine.z)] = fetched->nodes[l].w;
        }
    }
    write_my_nodes(tile, v);
}

static __device__ __forceinline__ Flow gather_flow(const VelocityTile *tile, const float4 *grid,
                                                   int n, Job job, Vec3 x) {
    Stencil s = stencil_at(x);
    uint3 corner = corner_in_tile(job, &s);
    return fits_tile(corner) ? gather_from_tile(tile, corner, &s) : gather_from_floats(grid, n, &s);
}

// The weighted mean of the 27 floats from `first` on, in a tile or in the grid.
static __device__ __forceinline__ float mean_of(const Stencil *s, const float *first,
                                                size_t i_stride, size_t j_stride, size_t k_stride) {
    float mean = 0;
#pragma unroll
    for (int row = 0; row < 9; row++) {
        const float *nodes = first + row / 3 * i_stride + row % 3 * j_stride;
        float sum = nodes[0] * s->z.w[0];
        sum = fmaf(nodes[k_stride], s->z.w[1], sum);
        sum = fmaf(nodes[2 * k_stride], s->z.w[2], sum);
        mean = fmaf(sum, s->x.w[row / 3] * s->y.w[row % 3], mean);
    }
    return mean;
}

static __device__ __forceinline__ float gather_fill(const FillTile *tile, const float4 *grid,
                                                    size_t n, Job job, Vec3 x) {
    Stencil s = stencil_at(x);
    uint3 corner = corner_in_tile(job, &s);
    if (!fits_tile(corner)) {
        const float4 *first = &grid[node_index((int)n, s.x.base, s.y.base, s.z.base)];
        return mean_of(&s, (const float *)first + 3, 4 * n * n, 4 * n, 4);
    }
    const float *first = &tile->nodes[velocity_slot(corner.x, corner.y, corner.z)];
    return mean_of(&s, first, VelocityTile::I_STRIDE, TILE, 1);
}

// Where the lesson's scatter() is to put one layer's sums.
static __device__ __forceinline__ Target target_for(const FieldPass *pass, int layer) {
    Grid sums = {pass->grid.sums[layer], pass->touched, layer_bit(pass->field, layer)};
    return Target{sums, layer == OFFSET ? OFFSET_RANGE : pass->range, pass->diverged};
}
