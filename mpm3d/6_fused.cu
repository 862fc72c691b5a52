// One kernel per substep. G2P runs straight on into the next substep's P2G, so v and C never leave
// the registers, and a particle is 16 bytes: its position and J.
//
// Three grids take turns: one is read, one is summed into, and the third is cleared, only where it
// was touched. The limit is now shared memory: lanes that add to the same bank have to take turns.
#include "common/cuda_check.h"
#include "gpu/sum_tile.cuh"
#include "gpu/tile_state.cuh"
#include "gpu/velocity_tile.cuh"

// The launch bounds ask for so many blocks on each multiprocessor (SM), and so limit their
// registers.
static __global__ void __launch_bounds__(JOB_THREADS, 7) fused_substep(Model model, Substep step) {
    __shared__ VelocityTile velocities;
    __shared__ RowTile sums;
    clear_touched_pages(step.stale, model.n);
    float mass = unit_mass(step.stats->fullest_row);

    for (int j = blockIdx.x; j < step.stats->jobs; j += gridDim.x) {
        Job job = step.jobs[j];
        load_velocities(&velocities, &model, &step, job);
        clear_sums(&sums);
        __syncthreads();
        for (int batch = threadIdx.x / WARP; batch < warp_batches(job); batch += JOB_WARPS) {
            int index = particle_in_batch(job, batch);
            if (index < job.end) {
                float4 point = step.points[index];
                Flow flow = gather(&velocities, &model, &step, job, position(point));
                Contribution contribution = move_particle(&model, &step, index, point, flow, mass);
                scatter(&sums, model.n, target_of(&step), job, &contribution);
            }
        }
        __syncthreads();
        flush_sums(&sums, model.n, step.after, job, AND_KEEP);
        __syncthreads(); // the next job must not clear the tile while it is being read
    }
}

static void advance(void *state, const Model *model, int substeps, PhaseTimer *timer) {
    TileState *s = (TileState *)state;
    int rounds = rounds_for(s, substeps);
    for (int round = 0; round < rounds; round++) {
        sort_if_due(s, model, round, rounds, 0, timer);
        Substep step = next_substep(s, model);
        fused_substep<<<s->bins.job_blocks, JOB_THREADS>>>(*model, step);
        CUDA_CHECK(cudaGetLastError());
        end_phase(timer, "substep");
    }
}

extern "C" const Solver fused_solver = {
    .name = "fused",
    .idea = "G2P and the next P2G in one kernel: v and C stay in registers",
    .on_host = false,
    .bytes_needed = tile_state_bytes,
    .create = create_tile_state,
    .advance = advance,
    .read = read_tile_state,
    .diverged = tile_state_diverged,
    .destroy = destroy_tile_state,
};
