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

template <bool WITH_MASS = true, typename Tile>
static __device__ __forceinline__ void scatter(Tile *tile, int n, Target to, Job job,
                                               const Contribution *p) {
    Stencil s = stencil_at(p->x);
    uint3 corner = corner_in_tile(job, &s);
    bool in_range = is_in_range(p);
    if (!in_range || !fits_tile(corner)) {
        scatter_to_grid<WITH_MASS>(n, to, p);
        return;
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
}

// Adds the sums of the layers i = first to last, which are on one page, unless they are zero in the
// whole warp. Returns whether it did.
static __device__ __forceinline__ bool add_unless_empty(int *to, const int sums[TILE], int first,
                                                        int last) {
    int bits = 0;
#pragma unroll
    for (int i = first; i <= last; i++) {
        bits |= sums[i];
    }
    if (!__any_sync(WHOLE_WARP, bits != 0)) {
        return false;
    }
#pragma unroll
    for (int i = first; i <= last; i++) {
        atomicAdd(to + 4 * place_in_page(i, 0, 0), sums[i]);
    }
    return true;
}

typedef enum { AND_KEEP, AND_CLEAR } Flush;

// Adds the tile to the grid. A warp takes two of its pages, one behind the other along i. Four
// lanes take a node, so it adds two rows, or 128 consecutive bytes, at a time.
template <typename Tile>
static __device__ __forceinline__ void flush_sums(Tile *tile, int n, Grid grid, Job job,
                                                  Flush flush) {
    unsigned lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;
    unsigned j = warp / 2 * PAGE + lane / (4 * PAGE);
    unsigned k = warp % 2 * PAGE + lane / 4 % PAGE;
    unsigned front = page_number(n, job.i, job.j + j, job.k + k);
    unsigned back = front + page_number(n, PAGE, 0, 0);
    int *to_front = (int *)grid.nodes + (4 * PAGE_NODES * front + lane);
    int *to_back = (int *)grid.nodes + (4 * PAGE_NODES * back + lane);
    bool used_front = false, used_back = false;
#pragma unroll
    for (int half = 0; half < 2; half++) {
        unsigned slot = Tile::look_up_slot(1, j + 2 * half) + Tile::look_up_slot(2, k);
        int *column = &tile->words[lane % 4 * Tile::PLANE + slot];
        int sums[TILE];
#pragma unroll
        for (int i = 0; i < TILE; i++) {
            int *word = &column[Tile::slot(0, i)];
            sums[i] = flush == AND_CLEAR ? atomicExch(word, 0) : *word;
        }
        used_front |= add_unless_empty(to_front + half * WARP, sums, 1, PAGE - 1);
        used_back |= add_unless_empty(to_back + half * WARP, sums, PAGE, TILE - 2);
        // The outer two layers are only there for particles that have drifted.
        used_front |= add_unless_empty(to_front + half * WARP, sums, 0, 0);
        used_back |= add_unless_empty(to_back + half * WARP, sums, TILE - 1, TILE - 1);
    }
    if ((lane == 0 && used_front) || (lane == 1 && used_back)) {
        touch(grid, lane == 0 ? front : back);
    }
}
