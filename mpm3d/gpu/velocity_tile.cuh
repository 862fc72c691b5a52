// G2P through shared memory: a block loads the velocities of the 8x8x8 nodes around its bin once,
// and all its particles gather from that copy.
#pragma once

#include "substep.cuh"

// Padded, so that the few rows of cells that one warp reads fall in different banks.
struct VelocityTile {
    enum { I_STRIDE = TILE * TILE + 12 };
    float2 xy[TILE * I_STRIDE];
    float z[TILE * I_STRIDE];
};

static __device__ __forceinline__ bool touches_wall(Job job, int n) {
    return min(job.i, min(job.j, job.k)) <= WALL || max(job.i, max(job.j, job.k)) + TILE > n - WALL;
}

enum { NODES_PER_THREAD = TILE * TILE * TILE / JOB_THREADS };

// The grid update of nodes (i, j, k), (i + 1, j, k) and so on. Most tiles need only gravity, and
// most of the rest only smooth walls.
static __device__ __forceinline__ void update_nodes(Vec3 v[NODES_PER_THREAD], const Model *model,
                                                    bool at_wall, int i, int j, int k) {
    if (model->obstacle_count > 0 || (at_wall && model->wall_friction > 0)) {
#pragma unroll
        for (int l = 0; l < NODES_PER_THREAD; l++) {
            v[l] = node_velocity(model, i + l, j, k, v[l], 1.0f);
        }
        return;
    }
#pragma unroll
    for (int l = 0; l < NODES_PER_THREAD; l++) {
        v[l] = add(v[l], model->gravity);
    }
    if (at_wall) {
#pragma unroll
        for (int l = 0; l < NODES_PER_THREAD; l++) {
            v[l] = vec3(stop_at_walls(v[l].x, i + l, model->n), stop_at_walls(v[l].y, j, model->n),
                        stop_at_walls(v[l].z, k, model->n));
        }
    }
}

// The grid update happens here, on the way in. Tiles overlap, so a node is updated up to eight
// times, but it needs no launch of its own and no trip through memory.
static __device__ __forceinline__ void load_velocities(VelocityTile *tile, const Model *model,
                                                       const Substep *step, Job job) {
    int n = model->n;
    int i = threadIdx.x / (TILE * TILE) * NODES_PER_THREAD;
    int j = threadIdx.x / TILE % TILE;
    int k = threadIdx.x % TILE;
    unsigned corner = node_number(n, job.i + i, job.j + j, job.k + k);

    // All the loads first, so that they wait for memory together.
    Vec3 v[NODES_PER_THREAD];
    bool overflowing = false;
#pragma unroll
    for (int l = 0; l < NODES_PER_THREAD; l++) {
        Sums sums = step->before.nodes[corner + node_number(n, l, 0, 0)];
        overflowing |= is_overflowing(sums);
        v[l] = mean_velocity(sums, step->range);
    }
    if (overflowing) {
        atomicOr(step->diverged, 1);
    }
    update_nodes(v, model, touches_wall(job, n), job.i + i, job.j + j, job.k + k);
#pragma unroll
    for (int l = 0; l < NODES_PER_THREAD; l++) {
        int slot = (i + l) * VelocityTile::I_STRIDE + j * TILE + k;
        tile->xy[slot] = make_float2(v[l].x, v[l].y);
        tile->z[slot] = v[l].z;
    }
}

static __device__ __forceinline__ Flow gather(const VelocityTile *tile, const Model *model,
                                              const Substep *step, Job job, Vec3 x) {
    Stencil s = stencil_at(x);
    uint3 corner = corner_in_tile(job, &s);
    if (!fits_tile(corner)) {
        return gather_from_grid(model, step, &s);
    }
    unsigned slot = corner.x * VelocityTile::I_STRIDE + corner.y * TILE + corner.z;
    return interpolate<VelocityTile::I_STRIDE, TILE>(&s, &tile->xy[slot], &tile->z[slot]);
}
