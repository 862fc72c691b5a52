// The grid update. With contact and obstacles it is too dear to repeat in every tile that holds a
// node, as the lesson does, so it has a kernel of its own. That visits only the touched pages, and
// leaves them ready for the next P2G.
#include "common/cuda_check.h"
#include "kernels.cuh"

enum { THREADS = 256, USUAL_BLOCKS = 1024 };

// Two pages side by side along k. A row of their nodes fills a 128-byte line of the cache, and half
// lines would take half as long again.
enum { PAIR_LENGTH = 2 * PAGE, PAIR_NODES = PAGE * PAGE * PAIR_LENGTH };

static __device__ __forceinline__ bool holds_anything(Sums sums) {
    return (sums.x | sums.y | sums.z | sums.w) != 0;
}

static __device__ __forceinline__ Layer layer_from(const SceneGrid *grid, int field, Sums sums,
                                                   float range) {
    if (!holds_anything(sums)) {
        return Layer{};
    }
    if (is_overflowing(sums)) {
        atomicOr(grid->diverged, 1);
    }
    float one_particle = (float)__float_as_int(unit_mass(grid->fields[field].stats->fullest_row));
    return Layer{mean_velocity(sums, range), (float)sums.w / one_particle};
}

// What stays at a node for a P2G in place, which adds the velocities' shift again.
static __device__ __forceinline__ Sums kept_sums(Vec3 v, int mass, float range) {
    Vec3 momentum = scale(v, __fdividef((float)mass, range));
    return make_int4(__float2int_rn(momentum.x), __float2int_rn(momentum.y),
                     __float2int_rn(momentum.z), mass);
}

static __device__ __forceinline__ void update_one_node(const Model *model, const SceneGrid *grid,
                                                       int touched, int kept, unsigned near,
                                                       int3 at) {
    unsigned node = node_number(model->n, at.x, at.y, at.z);
    NodeSums sums;
    int masses[FIELDS];
#pragma unroll
    for (int field = 0; field < FIELDS; field++) {
        Sums *const *own = grid->fields[field].sums;
        Sums momentum = touched & layer_bit(field, MOMENTUM) ? own[MOMENTUM][node] : Sums{};
        Sums offset = touched & layer_bit(field, OFFSET) ? own[OFFSET][node] : Sums{};
        sums.layers[field][MOMENTUM] = layer_from(grid, field, momentum, grid->range);
        sums.layers[field][OFFSET] = layer_from(grid, field, offset, OFFSET_RANGE);
        masses[field] = momentum.w;
        if (holds_anything(offset) && (kept & layer_bit(field, OFFSET)) == 0) {
            own[OFFSET][node] = Sums{};
        }
    }
    if ((masses[LIQUIDS] | masses[GRAINS] | masses[SOLIDS]) == 0) {
        return;
    }
    NodeFlow flow = update_node(model, near, at.x, at.y, at.z, &sums);
#pragma unroll
    for (int field = 0; field < FIELDS; field++) {
        if (masses[field] != 0) {
            const FieldGrid *own = &grid->fields[field];
            Vec3 v = flow.velocities[field];
            own->velocities[node] = make_float4(v.x, v.y, v.z, flow.fill);
            bool is_kept = (kept & layer_bit(field, MOMENTUM)) != 0;
            own->sums[MOMENTUM][node] = is_kept ? kept_sums(v, masses[field], grid->range) : Sums{};
        }
    }
}

typedef struct {
    int3 corner;
    int layers;    // that were touched in either page
    unsigned near; // boundaries
} Pair;

static __host__ __device__ unsigned pairs_along(int n) {
    return (n + PAIR_LENGTH - 1) / PAIR_LENGTH;
}

// One field alone, and no obstacle.
static __device__ __forceinline__ bool is_plain(Pair pair) {
    return (pair.layers & (pair.layers - 1)) == 0 && (pair.near & ~ALL_WALLS) == 0;
}

static __device__ __forceinline__ unsigned boundaries_near_pair(const Model *model, Pair pair) {
    if ((pair.layers & (layer_bit(LIQUIDS, MOMENTUM) | layer_bit(GRAINS, MOMENTUM))) == 0) {
        return 0;
    }
    Vec3 corner = vec3((float)pair.corner.x, (float)pair.corner.y, (float)pair.corner.z);
    Vec3 half = scale(vec3(PAGE - 1, PAGE - 1, PAIR_LENGTH - 1), 0.5f);
    return boundaries_near(model, add(corner, half), half.z, 0);
}

// Returns whether the pair is this kernel's to update. If so, only its kept flags stay set.
template <bool PLAIN>
static __device__ __forceinline__ bool take_pair(const Model *model, int *touched, int kept,
                                                 unsigned number, Pair *pair) {
    unsigned side = pages_along(model->n), pairs = pairs_along(model->n);
    unsigned i = number / pairs / side, j = number / pairs % side, k = number % pairs * 2;
    if (i >= side) {
        return false;
    }
    int *first = &touched[node_number(side, i, j, k)];
    int *second = k + 1 < side ? first + 1 : first;
    *pair = Pair{make_int3(i * PAGE, j * PAGE, k * PAGE), *first | *second};
    pair->near = boundaries_near_pair(model, *pair);
    if (pair->layers == 0 || is_plain(*pair) != PLAIN) {
        return false;
    }
    *first = pair->layers & kept;
    *second = pair->layers & kept;
    return true;
}

// Told by constants what is not there, the compiler drops all work on it.
static __device__ __forceinline__ void update_plain_node(const Model *model, const SceneGrid *grid,
                                                         int kept, Pair pair, int3 at) {
#pragma unroll
    for (int field = 0; field < FIELDS; field++) {
        int layer = layer_bit(field, MOMENTUM);
        if (pair.layers == layer) {
            update_one_node(model, grid, layer, kept, pair.near & ALL_WALLS, at);
        }
    }
}

// Each thread looks at one pair's flags, and then the block shares out the nodes of those that were
// touched. A block's pairs are far apart, so that all blocks get about as many.
//
// Most are plain. They have a kernel to themselves, which needs a third of the registers, and so
// keeps far more loads in flight.
template <bool PLAIN>
static __global__ void update_touched_pages(Model model, SceneGrid grid, int kept) {
    __shared__ Pair pairs[THREADS];
    __shared__ int count;
    Pair pair;
    unsigned number = blockIdx.x + threadIdx.x * gridDim.x;
    bool is_taken = take_pair<PLAIN>(&model, grid.touched, kept, number, &pair);
    if (threadIdx.x == 0) {
        count = 0;
    }
    __syncthreads();
    if (is_taken) {
        pairs[atomicAdd(&count, 1)] = pair;
    }
    __syncthreads();
    unsigned row = threadIdx.x % PAIR_NODES / PAIR_LENGTH;
    for (int p = threadIdx.x / PAIR_NODES; p < count; p += THREADS / PAIR_NODES) {
        pair = pairs[p];
        int3 at = make_int3(pair.corner.x + row / PAGE, pair.corner.y + row % PAGE,
                            pair.corner.z + threadIdx.x % PAIR_LENGTH);
        if (max(at.x, max(at.y, at.z)) >= model.n) {
            continue;
        }
        if (PLAIN) {
            update_plain_node(&model, &grid, kept, pair, at);
        } else {
            update_one_node(&model, &grid, pair.layers, kept, pair.near, at);
        }
    }
}

static bool is_all_plain(const Model *model) {
    int layers = 0;
    for (int field = 0; field < FIELDS; field++) {
        layers += needs_layer(model, field, MOMENTUM) + needs_layer(model, field, OFFSET);
    }
    return layers == 1 && (model->obstacle_count == 0 || has_field(model, SOLIDS));
}

void queue_node_update(const Model *model, SceneGrid grid, int kept, cudaStream_t stream) {
    size_t pairs = (size_t)pages_along(model->n) * pages_along(model->n) * pairs_along(model->n);
    int fewest = blocks_for(pairs, THREADS);
    int most = blocks_for(pairs * PAIR_NODES, THREADS);
    // With an even number, all of a block's pairs might lie in one plane.
    int blocks = max(fewest, min(most, (int)USUAL_BLOCKS)) | 1;
    update_touched_pages<true><<<blocks, THREADS, 0, stream>>>(*model, grid, kept);
    if (!is_all_plain(model)) {
        update_touched_pages<false><<<blocks, THREADS, 0, stream>>>(*model, grid, kept);
    }
    CUDA_CHECK(cudaGetLastError());
}
