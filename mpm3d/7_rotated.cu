// Bank conflicts by design, not by luck. Wherever a particle is, its three nodes along an axis have
// the remainders 0, 1 and 2 when divided by 3. So let a node's three remainders choose its bank:
// then every particle's 27 nodes lie in the same 27 banks, one in each. Each lane starts at a
// different bank and steps through them in rotation, so 27 lanes never conflict. The last five
// double up, so an atomic takes two passes (wavefronts), however the particles crowd.
// gpu/cube_tile.cuh has the arithmetic.
//
// Neighbouring particles no longer conflict, so a warp can take 32 in a row. They mostly read the
// same nodes in G2P, and shared memory broadcasts those.
// Shared memory is still the limit, but now with instruction issue close behind.
#include "common/cuda_check.h"
#include "gpu/cube_tile.cuh"
#include "gpu/tile_state.cuh"
#include "gpu/velocity_tile.cuh"

static __global__ void __launch_bounds__(JOB_THREADS, 6)
    rotated_substep(Model model, Substep step) {
    __shared__ VelocityTile velocities;
    __shared__ CubeTile sums;
    clear_touched_pages(step.stale, model.n);
    float mass = unit_mass(step.stats->fullest_row);

    for (int j = blockIdx.x; j < step.stats->jobs; j += gridDim.x) {
        Job job = step.jobs[j];
        // Prefetch: each particle is loaded one iteration early, and arrives during other work.
        int index = job.first + threadIdx.x;
        float4 next = index < job.end ? step.points[index] : float4{};
        load_velocities(&velocities, &model, &step, job);
        clear_sums(&sums);
        __syncthreads();
        for (; index < job.end; index += JOB_THREADS) {
            float4 point = next;
            if (index + JOB_THREADS < job.end) {
                next = step.points[index + JOB_THREADS];
            }
            Flow flow = gather(&velocities, &model, &step, job, position(point));
            Contribution contribution = move_particle(&model, &step, index, point, flow, mass);
            scatter(&sums, model.n, target_of(&step), job, &contribution);
        }
        __syncthreads();
        flush_sums(&sums, model.n, step.after, job, AND_KEEP);
        __syncthreads();
    }
}

void queue_rotated(TileState *s, const Model *model, int substeps, cudaStream_t stream,
                   PhaseTimer *timer) {
    int blocks = s->bins.job_blocks;
    int rounds = rounds_for(s, substeps);
    for (int round = 0; round < rounds; round++) {
        sort_if_due(s, model, round, rounds, stream, timer);
        Substep step = next_substep(s, model);
        rotated_substep<<<blocks, JOB_THREADS, 0, stream>>>(*model, step);
        CUDA_CHECK(cudaGetLastError());
        end_phase(timer, "substep");
    }
}

static void advance(void *state, const Model *model, int substeps, PhaseTimer *timer) {
    queue_rotated((TileState *)state, model, substeps, 0, timer);
}

extern "C" const Solver rotated_solver = {
    .name = "rotated",
    .idea = "each lane visits its 27 nodes in another order, so that few share a bank",
    .on_host = false,
    .bytes_needed = tile_state_bytes,
    .create = create_tile_state,
    .advance = advance,
    .read = read_tile_state,
    .diverged = tile_state_diverged,
    .destroy = destroy_tile_state,
};
