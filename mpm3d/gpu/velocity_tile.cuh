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

static __device__ __forceinline__ unsigned velocity_slot(unsigned i, unsigned j, unsigned k) {
    return i * VelocityTile::I_STRIDE + j * TILE + k;
}

static __device__ __forceinline__ bool touches_wall(Job job, int n) {
    return min(job.i, min(job.j, job.k)) <= WALL || max(job.i, max(job.j, job.k)) + TILE > n - WALL;
}

enum { NODES_PER_THREAD = TILE * TILE * TILE / JOB_THREADS };

// The grid update of nodes (i, j, k), (i + 1, j, k) and so on. Most tiles need only gravity.
static __device__ __forceinline__ void update_nodes(Vec3 v[NODES_PER_THREAD], const Model *model,
                                                    Job job, int i, int j, int k) {
#pragma unroll
    for (int l = 0; l < NODES_PER_THREAD; l++) {
        v[l] = add(v[l], model->gravity);
    }
    if (touches_wall(job, model->n)) {
#pragma unroll
        for (int l = 0; l < NODES_PER_THREAD; l++) {
            v[l] = collide_with_walls(model->n, i + l, j, k, v[l]);
        }
    }
}

// A thread's nodes: (i, j, k) in the tile, and the next few along i.
static __device__ __forceinline__ int3 my_first_node(void) {
    return make_int3(threadIdx.x / (TILE * TILE) * NODES_PER_THREAD, threadIdx.x / TILE % TILE,
                     threadIdx.x % TILE);
}

// The first one's number in the grid. The others are on the same page.
static __device__ __forceinline__ unsigned my_first_number(int n, Job job) {
    int3 mine = my_first_node();
    unsigned page = page_number(n, job.i + mine.x, job.j + mine.y, job.k + mine.z);
    return page * PAGE_NODES + place_in_page(0, mine.y, mine.z);
}

typedef struct {
    Sums sums[NODES_PER_THREAD];
} Nodes;

// All the loads first, so that they wait for memory together, and other work can go on meanwhile.
static __device__ __forceinline__ Nodes fetch_nodes(int n, const Substep *step, Job job) {
    const Sums *first = &step->before.nodes[my_first_number(n, job)];
    Nodes nodes;
#pragma unroll
    for (int l = 0; l < NODES_PER_THREAD; l++) {
        nodes.sums[l] = first[place_in_page(l, 0, 0)];
    }
    return nodes;
}

static __device__ __forceinline__ void mean_velocities(Vec3 v[NODES_PER_THREAD],
                                                       const Substep *step, const Nodes *nodes) {
    bool overflowing = false;
#pragma unroll
    for (int l = 0; l < NODES_PER_THREAD; l++) {
        overflowing |= is_overflowing(nodes->sums[l]);
        v[l] = mean_velocity(nodes->sums[l], step->range);
    }
    if (overflowing) {
        atomicOr(step->diverged, 1);
    }
}

static __device__ __forceinline__ void write_my_nodes(VelocityTile *tile,
                                                      const Vec3 v[NODES_PER_THREAD]) {
    int3 mine = my_first_node();
#pragma unroll
    for (int l = 0; l < NODES_PER_THREAD; l++) {
        unsigned slot = velocity_slot(mine.x + l, mine.y, mine.z);
        tile->xy[slot] = make_float2(v[l].x, v[l].y);
        tile->z[slot] = v[l].z;
    }
}

// The grid update happens here, on the way in. Tiles overlap, so a node is updated up to eight
// times, but it needs no launch of its own and no trip through memory.
static __device__ __forceinline__ void store_velocities(VelocityTile *tile, const Model *model,
                                                        const Substep *step, Job job,
                                                        const Nodes *nodes) {
    int3 mine = my_first_node();
    Vec3 v[NODES_PER_THREAD];
    mean_velocities(v, step, nodes);
    update_nodes(v, model, job, job.i + mine.x, job.j + mine.y, job.k + mine.z);
    write_my_nodes(tile, v);
}

static __device__ __forceinline__ void load_velocities(VelocityTile *tile, const Model *model,
                                                       const Substep *step, Job job) {
    Nodes nodes = fetch_nodes(model->n, step, job);
    store_velocities(tile, model, step, job, &nodes);
}

static __device__ __forceinline__ Flow gather_from_tile(const VelocityTile *tile, uint3 corner,
                                                        const Stencil *s) {
    unsigned slot = velocity_slot(corner.x, corner.y, corner.z);
    return interpolate<VelocityTile::I_STRIDE, TILE>(s, &tile->xy[slot], &tile->z[slot]);
}

static __device__ __forceinline__ Flow gather(const VelocityTile *tile, const Model *model,
                                              const Substep *step, Job job, Vec3 x) {
    Stencil s = stencil_at(x);
    uint3 corner = corner_in_tile(job, &s);
    if (!fits_tile(corner)) {
        return gather_from_grid(model, step, &s);
    }
    return gather_from_tile(tile, corner, &s);
}
