// A persistent kernel. In the last rung a job begins with three waits: for its block to start, for
// its description, and then for its nodes. Now only as many blocks are launched as the GPU holds at
// once, and each takes its next job from an atomic counter while it works on this one. It
// prefetches the next job's nodes while it flushes this job's sums to the grid. The flush also
// zeroes the tile, which saves a barrier.
//
// It pays only when each block gets many jobs. Shared memory is the limit again, with instruction
// issue close behind.
#include "common/cuda_check.h"
#include "gpu/cube_tile.cuh"
#include "gpu/tickets.cuh"
#include "gpu/tile_state.cuh"
#include "gpu/velocity_tile.cuh"

enum { BLOCKS_PER_SM = 6 };

// What a thread loads ahead of a job. Nothing waits for a load until its result is used.
typedef struct {
    Nodes nodes;
    float4 point;
    unsigned ticket; // for the job after this one
} Prefetched;

static __device__ __forceinline__ Prefetched prefetch(int n, const Substep *step, Job job,
                                                      unsigned jobs) {
    Prefetched ahead = {};
    ahead.nodes = fetch_nodes(n, step, job);
    int index = job.first + threadIdx.x;
    if (index < job.end) {
        ahead.point = step->points[index];
    }
    ahead.ticket = draw_ticket(step->stats, job, jobs);
    return ahead;
}

static __global__ void __launch_bounds__(JOB_THREADS, BLOCKS_PER_SM)
    persistent_substep(Model model, Substep step) {
    __shared__ VelocityTile velocities;
    __shared__ CubeTile sums;
    __shared__ Job next_job;
    float mass = unit_mass(step.stats->fullest_row);
    unsigned jobs = step.stats->jobs;

    Job job = job_or_stop(step.jobs, jobs, blockIdx.x);
    Prefetched ahead = prefetch(model.n, &step, job, jobs);
    clear_sums(&sums);
    while (job.first < job.end) {
        store_velocities(&velocities, &model, &step, job, &ahead.nodes);
        __syncthreads();
        if (draws_tickets()) {
            next_job = job_or_stop(step.jobs, jobs, gridDim.x + ahead.ticket);
        }
        for (int index = job.first + threadIdx.x; index < job.end; index += JOB_THREADS) {
            float4 point = ahead.point;
            if (index + JOB_THREADS < job.end) {
                ahead.point = step.points[index + JOB_THREADS];
            }
            Flow flow = gather(&velocities, &model, &step, job, position(point));
            Contribution contribution = move_particle(&model, &step, index, point, flow, mass);
            scatter(&sums, model.n, target_of(&step), job, &contribution);
        }
        __syncthreads();
        Job done = job;
        job = next_job;
        ahead = prefetch(model.n, &step, job, jobs);
        flush_sums(&sums, model.n, step.after, done, AND_CLEAR);
    }
    clear_touched_pages(step.stale, model.n); // last, while other blocks are still at work
}

void queue_persistent(TileState *s, const Model *model, int substeps, cudaStream_t stream,
                      PhaseTimer *timer) {
    int blocks = resident_blocks(&s->bins, (const void *)persistent_substep);
    int rounds = rounds_for(s, substeps);
    for (int round = 0; round < rounds; round++) {
        sort_if_due(s, model, round, rounds, stream, timer);
        Substep step = next_substep(s, model);
        persistent_substep<<<blocks, JOB_THREADS, 0, stream>>>(*model, step);
        CUDA_CHECK(cudaGetLastError());
        end_phase(timer, "substep");
    }
}

static void advance(void *state, const Model *model, int substeps, PhaseTimer *timer) {
    queue_persistent((TileState *)state, model, substeps, 0, timer);
}

extern "C" const Solver persistent_solver = {
    .name = "persistent",
    .idea = "blocks stay, draw jobs from a counter, and fetch the next tile while they flush",
    .on_host = false,
    .bytes_needed = tile_state_bytes,
    .create = create_tile_state,
    .advance = advance,
    .read = read_tile_state,
    .diverged = tile_state_diverged,
    .destroy = destroy_tile_state,
};
