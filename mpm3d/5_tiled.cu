// G2P gets a tile too. A block loads the 8x8x8 nodes around its bin once, and turns their sums into
// velocities on the way in, so the grid update needs no kernel of its own (gpu/velocity_tile.cuh).
//
// What is left is traffic: G2P writes 64 bytes of each particle only for P2G to read them back,
// and the whole grid is cleared although most of it is empty.
#include <stdlib.h>

#include "common/cli/fail.h"
#include "common/cuda_check.h"
#include "gpu/sum_tile.cuh"
#include "gpu/tile_state.cuh"
#include "gpu/velocity_tile.cuh"

static __global__ void particles_to_grid(int n, Substep step, const Contribution *contributions) {
    __shared__ RowTile sums;
    for (int j = blockIdx.x; j < step.stats->jobs; j += gridDim.x) {
        Job job = step.jobs[j];
        clear_sums(&sums);
        __syncthreads();
        for (int batch = threadIdx.x / WARP; batch < warp_batches(job); batch += JOB_WARPS) {
            int index = particle_in_batch(job, batch);
            if (index < job.end) {
                Contribution contribution = contributions[index];
                scatter(&sums, n, target_of(&step), job, &contribution);
            }
        }
        __syncthreads();
        flush_sums(&sums, n, step.after, job, AND_KEEP);
        __syncthreads(); // the next job must not clear the tile while it is being read
    }
}

static __global__ void grid_to_particles(Model model, Substep step, Contribution *contributions) {
    __shared__ VelocityTile velocities;
    float mass = unit_mass(step.stats->fullest_row);
    for (int j = blockIdx.x; j < step.stats->jobs; j += gridDim.x) {
        Job job = step.jobs[j];
        load_velocities(&velocities, &model, &step, job);
        __syncthreads();
        for (int index = job.first + threadIdx.x; index < job.end; index += JOB_THREADS) {
            float4 point = step.points[index];
            Flow flow = gather(&velocities, &model, &step, job, position(point));
            contributions[index] = move_particle(&model, &step, index, point, flow, mass);
        }
        __syncthreads();
    }
}

typedef struct {
    TileState tiles;
    Contribution *contributions;
} TiledState;

// A round is G2P and then P2G. That puts the sort after a P2G, when the velocities are in the grid
// and it has only positions to move.
static void advance(void *state, const Model *model, int substeps, PhaseTimer *timer) {
    TiledState *s = (TiledState *)state;
    int blocks = s->tiles.bins.job_blocks;
    int rounds = rounds_for(&s->tiles, substeps);
    for (int round = 0; round < rounds; round++) {
        sort_if_due(&s->tiles, model, round, rounds, 0, timer);
        Substep step = next_substep(&s->tiles, model);
        grid_to_particles<<<blocks, JOB_THREADS>>>(*model, step, s->contributions);
        end_phase(timer, "g2p");
        CUDA_CHECK(cudaMemsetAsync(step.after.nodes, 0, paged_node_count(model->n) * sizeof(Sums)));
        end_phase(timer, "clear");
        particles_to_grid<<<blocks, JOB_THREADS>>>(model->n, step, s->contributions);
        end_phase(timer, "p2g");
        CUDA_CHECK(cudaGetLastError());
    }
}

static size_t bytes_needed(const Model *model) {
    return tile_state_bytes(model) + model->count * sizeof(Contribution);
}

static void *create(const Model *model, const Particle *start) {
    TiledState *s = (TiledState *)host_alloc(1, sizeof *s);
    init_tile_state(&s->tiles, model, start);
    CUDA_CHECK(cudaMalloc(&s->contributions, model->count * sizeof(Contribution)));
    return s;
}

static void destroy(void *state) {
    CUDA_CHECK(cudaFree(((TiledState *)state)->contributions));
    destroy_tile_state(state);
}

extern "C" const Solver tiled_solver = {
    .name = "tiled",
    .idea = "G2P reads from a tile too, and updates the nodes as it loads them",
    .on_host = false,
    .bytes_needed = bytes_needed,
    .create = create,
    .advance = advance,
    .read = read_tile_state,
    .diverged = tile_state_diverged,
    .destroy = destroy,
};
