// The tile's sums become integers, which shared memory adds in one instruction with no loop.
// gpu/fixed_point.cuh has the arithmetic, and gpu/sum_tile.cuh is the last rung's tile in integers.
// An integer sum is the same in any order, so from here on every run gives the same bits.
//
// G2P now takes nearly as long as P2G: each particle fetches its 27 nodes from global memory.
#include "gpu/sorted_state.cuh"
#include "gpu/sum_tile.cuh"

static __global__ void particles_to_grid(Model model, const Particle *particles, const int *ids,
                                         Substep step) {
    __shared__ RowTile sums;
    float mass = unit_mass(step.stats->fullest_row);
    for (int j = blockIdx.x; j < step.stats->jobs; j += gridDim.x) {
        Job job = step.jobs[j];
        clear_sums(&sums);
        __syncthreads();
        for (int batch = threadIdx.x / WARP; batch < warp_batches(job); batch += JOB_WARPS) {
            int index = particle_in_batch(job, batch);
            if (index < job.end) {
                const Particle *p = &particles[ids[index]];
                Mat3 A = water_affine(model.stiffness, p->C, p->J);
                Contribution contribution = make_contribution(p->x, p->v, A, mass, step.per_range);
                scatter(&sums, model.n, target_of(&step), job, &contribution);
            }
        }
        __syncthreads();
        flush_sums(&sums, model.n, step.after, job, AND_KEEP);
        __syncthreads();
    }
}

// Each node's four integers become, in the same place, the floats that G2P reads.
static __global__ void update_grid(Model model, Substep step) {
    unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < paged_node_count(model.n)) {
        int3 at = node_with_number(model.n, index);
        Vec3 mean = checked_velocity(&step, step.after.nodes[index]);
        Vec3 v = node_velocity(&model, at.x, at.y, at.z, mean, 1.0f);
        step.after.nodes[index] =
            make_int4(__float_as_int(v.x), __float_as_int(v.y), __float_as_int(v.z), 0);
    }
}

static void advance(void *state, const Model *model, int substeps, PhaseTimer *timer) {
    SortedState *s = (SortedState *)state;
    int node_blocks = blocks_for(paged_node_count(model->n), JOB_THREADS);
    for (int number = 0; number < substeps; number++) {
        ParticleArrays sorted = sort_and_clear(s, model, number, substeps, timer);
        Substep step = substep_over(&s->bins, model, s->runaways);
        step.after.nodes = (Sums *)s->grid;
        particles_to_grid<<<s->bins.job_blocks, JOB_THREADS>>>(*model, s->particles, sorted.ids,
                                                               step);
        end_phase(timer, "p2g");
        update_grid<<<node_blocks, JOB_THREADS>>>(*model, step);
        end_phase(timer, "grid");
        queue_g2p(s, model, timer);
    }
}

extern "C" const Solver fixed_point_solver = {
    .name = "fixed_point",
    .idea = "the tile's sums are integers, which shared memory adds in one instruction",
    .on_host = false,
    .bytes_needed = sorted_state_bytes,
    .create = create_sorted_state,
    .advance = advance,
    .read = read_sorted_state,
    .diverged = sorted_state_diverged,
    .destroy = destroy_sorted_state,
};
