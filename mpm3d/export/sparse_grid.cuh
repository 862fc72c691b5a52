// A grid for smoothing the stress between frames.
// It has nodes only on those pages that some particle has asked for:
//
//     create_sparse_grid(), a kernel that calls request_nodes(), allocate_pages(), then the sums
#pragma once

#include "../gpu/grid.cuh"

// Fixed point, so that a sum has the same bits in any order. It has 32 bits on each side of the
// point, which suits metres and seconds. It is unsigned only because atomicAdd wants that.
typedef unsigned long long Fixed;

static __device__ __forceinline__ void add_fixed(Fixed *sum, float value) {
    Fixed part = (Fixed)__float2ll_rn(value * 0x1p32f);
    if (part != 0) {
        atomicAdd(sum, part);
    }
}

static __host__ __device__ __forceinline__ float from_fixed(Fixed sum) {
    return (float)(long long)sum * 0x1p-32f;
}

enum { NODE_SUMS = 7 };

typedef struct {
    int n;
    int *slots;  // for each page, its place in `sums`, counted from 1; or 0 if it has none
    Fixed *sums; // NODE_SUMS for each node of those pages
} SparseGrid;

static __device__ __forceinline__ int *slot_of(SparseGrid grid, unsigned i, unsigned j,
                                               unsigned k) {
    return &grid.slots[page_number(grid.n, i, j, k)];
}

static __device__ __forceinline__ Fixed *sums_at(SparseGrid grid, unsigned i, unsigned j,
                                                 unsigned k) {
    size_t page = *slot_of(grid, i, j, k) - 1;
    size_t index = page * PAGE_NODES + place_in_page(i, j, k);
    return &grid.sums[index * NODE_SUMS];
}

static __device__ __forceinline__ Stencil stencil_in(SparseGrid grid, Vec3 x) {
    return stencil_at(clamp_each(x, 1.0f, (float)grid.n - 1.51f)); // even a NaN stays in the grid
}

// The 27 nodes around x lie on one or two pages along each axis.
static __device__ __forceinline__ void request_nodes(SparseGrid grid, Vec3 x) {
    Stencil s = stencil_in(grid, x);
    for (int i = s.x.base / PAGE; i <= (s.x.base + 2) / PAGE; i++) {
        for (int j = s.y.base / PAGE; j <= (s.y.base + 2) / PAGE; j++) {
            for (int k = s.z.base / PAGE; k <= (s.z.base + 2) / PAGE; k++) {
                atomicOr(slot_of(grid, i * PAGE, j * PAGE, k * PAGE), 1);
            }
        }
    }
}

// One of those nodes.
typedef struct {
    Fixed *sums;
    Vec3 d; // from the particle to the node
    float weight;
} Neighbour;

static __device__ __forceinline__ void find_neighbours(SparseGrid grid, Vec3 x,
                                                       Neighbour neighbours[27]) {
    Stencil s = stencil_in(grid, x);
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            for (int k = 0; k < 3; k++) {
                Neighbour *neighbour = &neighbours[9 * i + 3 * j + k];
                neighbour->sums = sums_at(grid, s.x.base + i, s.y.base + j, s.z.base + k);
                neighbour->d = vec3((float)i - s.x.f, (float)j - s.y.f, (float)k - s.z.f);
                neighbour->weight = s.x.w[i] * s.y.w[j] * s.z.w[k];
            }
        }
    }
}

size_t sparse_grid_bytes(const Model *model); // a guess: spray needs more pages than a pool
SparseGrid create_sparse_grid(int n);
void allocate_pages(SparseGrid *grid); // of zeros
void destroy_sparse_grid(SparseGrid grid);
