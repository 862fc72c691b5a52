// Between a field's grids and a block's tiles. The tiles themselves are the lesson's.
#pragma once

#include "../../gpu/cube_tile.cuh"
#include "../../gpu/velocity_tile.cuh"
#include "kernels.cuh"

typedef struct {
    float nodes[TILE * VelocityTile::I_STRIDE];
} FillTile;

// This thread's share of a tile's velocities and fills, on their way from the grid.
typedef struct {
    float4 nodes[NODES_PER_THREAD];
} FetchedFlow;

static __device__ __forceinline__ FetchedFlow fetch_flow(const float4 *grid, int n, Job job) {
    const float4 *first = &grid[my_first_number(n, job)];
    FetchedFlow fetched;
#pragma unroll
    for (int l = 0; l < NODES_PER_THREAD; l++) {
        fetched.nodes[l] = first[place_in_page(l, 0, 0)];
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
    return fits_tile(corner) ? gather_from_tile(tile, corner, &s)
                             : gather_from_floats<1>(grid, n, &s);
}

static __device__ __forceinline__ float gather_fill(const FillTile *tile, const float4 *grid, int n,
                                                    Job job, Vec3 x) {
    Stencil s = stencil_at(x);
    uint3 corner = corner_in_tile(job, &s);
    float fills[27];
    if (fits_tile(corner)) {
        const float *first = &tile->nodes[velocity_slot(corner.x, corner.y, corner.z)];
#pragma unroll
        for (int node = 0; node < 27; node++) {
            fills[node] = first[velocity_slot(node / 9, node / 3 % 3, node % 3)];
        }
    } else {
#pragma unroll
        for (int node = 0; node < 27; node++) {
            fills[node] = grid[stencil_node(n, &s, node)].w;
        }
    }
    float mean = 0;
#pragma unroll
    for (int row = 0; row < 9; row++) {
        const float *along = &fills[3 * row];
        float sum = fmaf(along[2], s.z.w[2], fmaf(along[1], s.z.w[1], along[0] * s.z.w[0]));
        mean = fmaf(sum, s.x.w[row / 3] * s.y.w[row % 3], mean);
    }
    return mean;
}

// Where the lesson's scatter() is to put one layer's sums.
static __device__ __forceinline__ Target target_for(const FieldPass *pass, int layer) {
    Grid sums = {pass->grid.sums[layer], pass->touched, layer_bit(pass->field, layer)};
    return Target{sums, layer == OFFSET ? OFFSET_RANGE : pass->range, pass->diverged};
}
