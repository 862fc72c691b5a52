// P2G through shared memory: a block's particles add to a tile of the 8x8x8 nodes around their bin,
// and only the totals go to the grid.
#pragma once

#include "substep.cuh"

// One of a particle's three nodes along an axis.
typedef struct {
    float offset, weight;
    unsigned bytes; // this axis's part of the node's address in the tile
} Visit;

// `x` is where the particle is, counted from the same node as `node`.
static __device__ __forceinline__ Visit visit_to(unsigned node, float x, float weight,
                                                 unsigned slot) {
    return Visit{(float)node - x, weight, slot * (unsigned)sizeof(int)};
}

// A tile of sums has a plane for each of the four sums. It says where in a plane a node lies, and
// in what order to visit them. This is the obvious choice; cube_tile.cuh makes another.
struct __align__(16) RowTile {
    enum { I_STRIDE = TILE * TILE + 4, PLANE = TILE * I_STRIDE + 8 };
    int words[4 * PLANE];

    static __device__ __forceinline__ unsigned slot(int axis, unsigned node) {
        return node * (axis == 0 ? I_STRIDE : axis == 1 ? TILE : 1);
    }

    static __device__ __forceinline__ unsigned look_up_slot(int axis, unsigned node) {
        return slot(axis, node);
    }

    static __device__ __forceinline__ Visit visit(int axis, Spline s, unsigned corner, int turn) {
        return visit_to(turn, s.f, s.w[turn], slot(axis, corner + turn));
    }
};

// Four words at a store.
template <typename Tile>
static __device__ __forceinline__ void clear_sums(Tile *tile) {
#pragma unroll
    for (int first = 0; first < Tile::PLANE; first += JOB_THREADS) {
        if (first + threadIdx.x < Tile::PLANE) {
            ((int4 *)tile->words)[first + threadIdx.x] = make_int4(0, 0, 0, 0);
        }
    }
}

// Returns which of the tile's nodes it used: a bit for each i, and then one for each j.
template <bool WITH_MASS = true, typename Tile>
static __device__ __forceinline__ unsigned scatter(Tile *tile, int n, Target to, Job job,
                                                   const Contribution *p) {
    Stencil s = stencil_at(p->x);
    uint3 corner = corner_in_tile(job, &s);
    bool in_range = is_in_range(p);
    if (!in_range || !fits_tile(corner)) {
        scatter_to_grid<WITH_MASS>(n, to, p);
        return 0;
    }
#pragma unroll
    for (int turn = 0; turn < 27; turn++) { // the compiler works out each axis's three visits once
        Visit x = Tile::visit(0, s.x, corner.x, turn / 9);
        Visit y = Tile::visit(1, s.y, corner.y, turn / 3 % 3);
        Visit z = Tile::visit(2, s.z, corner.z, turn % 3);
        Vec3 offset = vec3(x.offset, y.offset, z.offset);
        Sums added = share(p, offset, vec3(x.weight, y.weight, z.weight));
        int *node = (int *)((char *)tile->words + x.bytes + y.bytes + z.bytes);
        atomicAdd(node, added.x);
        atomicAdd(node + Tile::PLANE, added.y);
        atomicAdd(node + 2 * Tile::PLANE, added.z);
        if (WITH_MASS) {
            atomicAdd(node + 3 * Tile::PLANE, added.w);
        }
    }
    return 7U << corner.x | 7U << (TILE + corner.y);
}

// Adds the sums from `first` to `last`, unless they are zero in the whole warp.
static __device__ __forceinline__ void add_unless_empty(int *to, size_t stride,
                                                        const int sums[TILE], int first, int last) {
    int bits = 0;
#pragma unroll
    for (int i = first; i <= last; i++) {
        bits |= sums[i];
    }
    if (__any_sync(WHOLE_WARP, bits != 0)) {
#pragma unroll
        for (int i = first; i <= last; i++) {
            atomicAdd(to + i * stride, sums[i]);
        }
    }
}

// One of the four sums of the nodes (0, j, k), (1, j, k) and so on. Four lanes take a node, so a
// warp adds a row of 128 consecutive bytes to the grid at a time.
typedef struct {
    int *in_tile, *in_grid;
} Column;

template <typename Tile>
static __device__ __forceinline__ Column my_column(Tile *tile, int n, Grid grid, Job job,
                                                   unsigned j) {
    unsigned part = threadIdx.x % 4;
    unsigned k = threadIdx.x / 4 % TILE;
    unsigned slot = Tile::look_up_slot(1, j) + Tile::look_up_slot(2, k);
    Sums *node = &grid.nodes[node_number(n, job.i, job.j + j, job.k + k)];
    return Column{&tile->words[part * Tile::PLANE + slot], (int *)node + part};
}

// A tile lies on two pages each way, or three where it was pushed back from a far wall. Its first,
// middle and last nodes find them all.
static __device__ __forceinline__ void touch_tile(Grid grid, int n, Job job) {
    unsigned t = threadIdx.x;
    if (t < 27) {
        const unsigned last = TILE - 1;
        touch(grid, n, job.i + t / 9 * last / 2, job.j + t / 3 % 3 * last / 2,
              job.k + t % 3 * last / 2);
    }
}

// Adds the tile to the grid.
template <typename Tile>
static __device__ __forceinline__ void flush_sums(Tile *tile, int n, Grid grid, Job job) {
    size_t stride = 4U * n * n;
#pragma unroll 1 // unrolled, it would keep its addresses in registers that the particles need
    for (unsigned first_j = 0; first_j < TILE; first_j += JOB_WARPS) {
        Column column = my_column(tile, n, grid, job, first_j + threadIdx.x / WARP);
        int sums[TILE];
#pragma unroll
        for (int i = 0; i < TILE; i++) {
            sums[i] = column.in_tile[Tile::slot(0, i)];
        }
        // The outer two layers are only there for particles that have drifted.
        add_unless_empty(column.in_grid, stride, sums, 1, TILE - 2);
        add_unless_empty(column.in_grid, stride, sums, 0, 0);
        add_unless_empty(column.in_grid, stride, sums, TILE - 1, TILE - 1);
    }
    touch_tile(grid, n, job);
}
