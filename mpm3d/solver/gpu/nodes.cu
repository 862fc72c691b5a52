// The grid update. With contact and obstacles it is too dear to repeat in every tile that holds a
// node, as the lesson does, so it has a kernel of its own. That visits only the touched pages, and
// leaves them ready for the next P2G.
#include "common/cuda_check.h"
#include "kernels.cuh"

enum { THREADS = 128, PAGE_NODES = PAGE * PAGE * PAGE, USUAL_WARPS = 32768 };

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
                                                       int touched, int kept, unsigned near, int i,
                                                       int j, int k) {
    unsigned node = node_number(model->n, i, j, k);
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
    NodeFlow flow = update_node(model, near, i, j, k, &sums);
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

// Each lane asks about one boundary.
static __device__ __forceinline__ unsigned boundaries_near_page(const Model *model, int3 corner) {
    const float half = (PAGE - 1) / 2.0f;
    Vec3 middle = vec3((float)corner.x + half, (float)corner.y + half, (float)corner.z + half);
    int bit = threadIdx.x % WARP;
    bool exists = (all_boundaries(model) >> bit & 1) != 0;
    return __ballot_sync(WHOLE_WARP, exists && may_come_near(model, bit, middle, half, 0));
}

// Each lane looks at one page's flag, and then its warp updates those that were set. A warp's
// pages are far apart, so that few warps get more than one or two.
static __global__ void update_touched_pages(Model model, SceneGrid grid, int kept) {
    int n = model.n;
    unsigned side = pages_along(n);
    unsigned warps = gridDim.x * THREADS / WARP;
    unsigned warp = (blockIdx.x * THREADS + threadIdx.x) / WARP;
    unsigned lane = threadIdx.x % WARP;
    unsigned mine = warp + lane * warps;
    int touched = mine < side * side * side ? grid.touched[mine] : 0;
    unsigned left = __ballot_sync(WHOLE_WARP, touched != 0);
    if (touched != 0) {
        grid.touched[mine] = touched & kept;
    }
    for (; left != 0; left &= left - 1) {
        unsigned page = warp + lowest_bit(left) * warps;
        int layers = __shfl_sync(WHOLE_WARP, touched, lowest_bit(left));
        int3 corner =
            make_int3(page / side / side * PAGE, page / side % side * PAGE, page % side * PAGE);
        int flowing = layer_bit(LIQUIDS, MOMENTUM) | layer_bit(GRAINS, MOMENTUM);
        unsigned near = (layers & flowing) != 0 ? boundaries_near_page(&model, corner) : 0;
        for (int node = lane; node < PAGE_NODES; node += WARP) {
            int i = corner.x + node / (PAGE * PAGE);
            int j = corner.y + node / PAGE % PAGE;
            int k = corner.z + node % PAGE;
            if (i < n && j < n && k < n) {
                update_one_node(&model, &grid, layers, kept, near, i, j, k);
            }
        }
    }
}

void queue_node_update(const Model *model, SceneGrid grid, int kept, cudaStream_t stream) {
    size_t pages = node_count(pages_along(model->n));
    size_t warps = pages < USUAL_WARPS ? pages : (size_t)USUAL_WARPS;
    size_t threads = warps * WARP > pages ? warps * WARP : pages;
    update_touched_pages<<<blocks_for(threads, THREADS), THREADS, 0, stream>>>(*model, grid, kept);
    CUDA_CHECK(cudaGetLastError());
}
