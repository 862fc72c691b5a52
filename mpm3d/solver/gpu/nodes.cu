// The grid update. With contact and obstacles it is too dear to repeat in every tile that holds a
// node, as the lesson does, so it has a kernel of its own. That visits only the touched pages, and
// leaves them ready for the next P2G.
#include "common/cuda_check.h"
#include "kernels.cuh"

enum { THREADS = 256, PAGE_NODES = PAGE * PAGE * PAGE, USUAL_BLOCKS = 1024 };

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

// What stays at a node for a P2G in place, which adds the mass and the velocities' shift again.
static __device__ __forceinline__ Sums bare_momentum(Vec3 v, int mass, float range) {
    Vec3 momentum = scale(v, __fdividef((float)mass, range));
    return make_int4(__float2int_rn(momentum.x), __float2int_rn(momentum.y),
                     __float2int_rn(momentum.z), 0);
}

static __device__ __forceinline__ void update_one_node(const Model *model, const SceneGrid *grid,
                                                       int touched, int kept, unsigned near, int3 at) {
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
            own->sums[MOMENTUM][node] =
                is_kept ? bare_momentum(v, masses[field], grid->range) : Sums{};
        }
    }
}

typedef struct {
    int3 corner;
    int layers;    // that were touched
    unsigned near; // boundaries
} Page;

static __device__ __forceinline__ Page describe_page(const Model *model, unsigned number, int layers) {
    unsigned side = pages_along(model->n);
    int3 corner = make_int3(number / side / side * PAGE, number / side % side * PAGE, number % side * PAGE);
    const float half = (PAGE - 1) / 2.0f;
    Vec3 middle = vec3((float)corner.x + half, (float)corner.y + half, (float)corner.z + half);
    int flowing = layer_bit(LIQUIDS, MOMENTUM) | layer_bit(GRAINS, MOMENTUM);
    return Page{corner, layers, (layers & flowing) != 0 ? boundaries_near(model, middle, half, 0) : 0};
}

// One field alone, and no obstacle.
static __device__ __forceinline__ bool is_plain(Page page) {
    return (page.layers & (page.layers - 1)) == 0 && (page.near & ~ALL_WALLS) == 0;
}

// Told by constants what is not there, the compiler drops all work on it.
static __device__ __forceinline__ void update_plain_node(const Model *model, const SceneGrid *grid,
                                                         int kept, Page page, int3 at) {
#pragma unroll
    for (int field = 0; field < FIELDS; field++) {
        if (page.layers == layer_bit(field, MOMENTUM)) {
            update_one_node(model, grid, layer_bit(field, MOMENTUM), kept, page.near & ALL_WALLS, at);
        }
    }
}

// Each thread looks at one page's flags, and then the block shares out the nodes of those that were
// touched. A block's pages are far apart, so that all blocks get about as many.
//
// Most pages are plain. They have a kernel to themselves, which needs a quarter of the registers,
// and so keeps four times as many loads in flight.
template <bool PLAIN>
static __global__ void update_touched_pages(Model model, SceneGrid grid, int kept) {
    __shared__ Page pages[THREADS];
    __shared__ int count;
    int n = model.n;
    unsigned mine = blockIdx.x + threadIdx.x * gridDim.x;
    int layers = mine < node_count(pages_along(n)) ? grid.touched[mine] : 0;
    if (threadIdx.x == 0) {
        count = 0;
    }
    __syncthreads();
    if (layers != 0) {
        Page page = describe_page(&model, mine, layers);
        if (is_plain(page) == PLAIN) {
            grid.touched[mine] = layers & kept;
            pages[atomicAdd(&count, 1)] = page;
        }
    }
    __syncthreads();
    unsigned node = threadIdx.x % PAGE_NODES;
    for (int p = threadIdx.x / PAGE_NODES; p < count; p += THREADS / PAGE_NODES) {
        Page page = pages[p];
        int3 at = make_int3(page.corner.x + node / (PAGE * PAGE), page.corner.y + node / PAGE % PAGE,
                            page.corner.z + node % PAGE);
        if (max(at.x, max(at.y, at.z)) >= n) {
            continue;
        }
        if (PLAIN) {
            update_plain_node(&model, &grid, kept, page, at);
        } else {
            update_one_node(&model, &grid, page.layers, kept, page.near, at);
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
    size_t pages = node_count(pages_along(model->n));
    int fewest = blocks_for(pages, THREADS);
    int most = blocks_for(pages * PAGE_NODES, THREADS);
    // With an even number, all of a block's pages might lie in one plane.
    int blocks = max(fewest, min(most, (int)USUAL_BLOCKS)) | 1;
    update_touched_pages<true><<<blocks, THREADS, 0, stream>>>(*model, grid, kept);
    if (!is_all_plain(model)) {
        update_touched_pages<false><<<blocks, THREADS, 0, stream>>>(*model, grid, kept);
    }
    CUDA_CHECK(cudaGetLastError());
}
