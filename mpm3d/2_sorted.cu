// Still 108 global atomics per particle, but now neighbouring lanes have neighbouring addresses.
//
// Memory serves a warp by 32-byte sectors, and a sector costs the same whether one float in it is
// added to or eight. So particles and nodes are both stored by place (gpu/bins.cuh and
// gpu/pages.cuh), and in P2G four lanes share a particle, one for each float of a node. Every
// atomic still travels to the L2 cache, though.
#include "gpu/interpolate.cuh"
#include "gpu/sorted_state.cuh"
#include "model/water.h"

enum { THREADS = 256 };

// The component of v that a lane looks after. The fourth lane sums mass, and takes `for_mass`.
static __device__ float component(Vec3 v, int part, float for_mass) {
    return part == 0 ? v.x : part == 1 ? v.y : part == 2 ? v.z : for_mass;
}

static __global__ void particles_to_grid(Model model, const Particle *particles, const int *ids,
                                         float4 *grid) {
    size_t thread = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (thread / 4 >= (size_t)model.count) {
        return;
    }
    int part = threadIdx.x % 4;
    const Particle *p = &particles[ids[thread / 4]];
    Mat3 A = water_affine(model.stiffness, p->C, p->J);
    float value = component(p->v, part, 1);
    Vec3 slope = vec3(component(A.x, part, 0), component(A.y, part, 0), component(A.z, part, 0));
    Stencil s = stencil_at(p->x);

#pragma unroll
    for (int node = 0; node < 27; node++) {
        int i = node / 9;
        int j = node / 3 % 3;
        int k = node % 3;
        Vec3 offset = vec3(i - s.x.f, j - s.y.f, k - s.z.f);
        float weight = s.x.w[i] * s.y.w[j] * s.z.w[k];
        float4 *sums = &grid[stencil_node(model.n, &s, node)];
        atomicAdd((float *)sums + part, weight * (value + dot(slope, offset)));
    }
}

static void advance(void *state, const Model *model, int substeps, PhaseTimer *timer) {
    SortedState *s = (SortedState *)state;
    int blocks = blocks_for(4 * (size_t)model->count, THREADS);
    for (int step = 0; step < substeps; step++) {
        ParticleArrays sorted = sort_and_clear(s, model, step, substeps, timer);
        particles_to_grid<<<blocks, THREADS>>>(*model, s->particles, sorted.ids, s->grid);
        end_phase(timer, "p2g");
        queue_grid_update(s, model, timer);
        queue_g2p(s, model, timer);
    }
}

extern "C" const Solver sorted_solver = {
    .name = "sorted",
    .idea = "particles sorted by cell and four lanes to a node, so that atomics coalesce",
    .on_host = false,
    .bytes_needed = sorted_state_bytes,
    .create = create_sorted_state,
    .advance = advance,
    .read = read_sorted_state,
    .diverged = sorted_state_diverged,
    .destroy = destroy_sorted_state,
};
