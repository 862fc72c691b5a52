// The grid update. With contact and obstacles it is too dear to repeat in every tile that holds a
// node, as the lesson does, so it has a kernel of its own. That visits only the touched pages, and
// leaves them ready for the next P2G.
#include "common/cuda_check.h"
#include "kernels.cuh"

enum { THREADS = 256, USUAL_BLOCKS = 1024 };

typedef struct {
    unsigned number;
    int3 corner;
    int layers;    // that were touched
    unsigned near; // boundaries
} Page;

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
                                                       int kept, Page page, unsigned place) {
    unsigned node = page.number * PAGE_NODES + place;
    NodeSums sums;
    int masses[FIELDS];
#pragma unroll
    for (int field = 0; field < FIELDS; field++) {
        Sums *const *own = grid->fields[field].sums;
        Sums momentum = page.layers & layer_bit(field, MOMENTUM) ? own[MOMENTUM][node] : Sums{};
        Sums offset = page.layers & layer_bit(field, OFFSET) ? own[OFFSET][node] : Sums{};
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
    int3 at = node_in_page(page.corner, place);
    NodeFlow flow = update_node(model, page.near, at.x, at.y, at.z, &sums);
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

static __device__ __forceinline__ Page describe_page(const Model *model, unsigned number,
                                                     int layers) {
    Page page = {number, corner_of_page(model->n, number), layers, 0};
    if ((layers & (layer_bit(LIQUIDS, MOMENTUM) | layer_bit(GRAINS, MOMENTUM))) != 0) {
        const float half = (PAGE - 1) / 2.0f;
        Vec3 corner = vec3((float)page.corner.x, (float)page.corner.y, (float)page.corner.z);
        page.near = boundaries_near(model, add(corner, vec3(half, half, half)), half, 0);
    }
    return page;
}

// One field's momentum alone, and no obstacle.
static __device__ __forceinline__ bool is_plain(Page page) {
    bool is_alone = false;
    for (int field = 0; field < FIELDS; field++) {
        is_alone |= page.layers == layer_bit(field, MOMENTUM);
    }
    return is_alone && (page.near & ~ALL_WALLS) == 0;
}

// Told by constants what is not there, the compiler drops all work on it.
static __device__ __forceinline__ void update_plain_node(const Model *model, const SceneGrid *grid,
                                                         int kept, Page page, unsigned place) {
#pragma unroll
    for (int field = 0; field < FIELDS; field++) {
        Page plain = {page.number, page.corner, layer_bit(field, MOMENTUM), page.near & ALL_WALLS};
        if (page.layers == plain.layers) {
            update_one_node(model, grid, kept, plain, place);
        }
    }
}

// Each thread looks at one page's flags, and then the block shares out the nodes of those that were
// touched. A block's pages are far apart, so that all blocks get about as many.
//
// Most are plain. They have a kernel to themselves, which needs a third of the registers, and so
// keeps far more loads in flight.
template <bool PLAIN>
static __global__ void update_touched_pages(Model model, SceneGrid grid, int kept) {
    __shared__ Page pages[THREADS];
    __shared__ int count;
    unsigned mine = blockIdx.x + threadIdx.x * gridDim.x;
    int layers = mine < page_count(model.n) ? grid.touched[mine] : 0;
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
    for (int p = threadIdx.x / PAGE_NODES; p < count; p += THREADS / PAGE_NODES) {
        if (PLAIN) {
            update_plain_node(&model, &grid, kept, pages[p], threadIdx.x % PAGE_NODES);
        } else {
            update_one_node(&model, &grid, kept, pages[p], threadIdx.x % PAGE_NODES);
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
    int fewest = blocks_for(page_count(model->n), THREADS);
    int most = blocks_for(paged_node_count(model->n), THREADS);
    // With an even number, all of a block's pages might lie in one plane.
    int blocks = max(fewest, min(most, (int)USUAL_BLOCKS)) | 1;
    update_touched_pages<true><<<blocks, THREADS, 0, stream>>>(*model, grid, kept);
    if (!is_all_plain(model)) {
        update_touched_pages<false><<<blocks, THREADS, 0, stream>>>(*model, grid, kept);
    }
    CUDA_CHECK(cudaGetLastError());
}
