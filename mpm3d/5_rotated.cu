// Bank conflicts by design, not by luck. Wherever a particle is, its three nodes along an axis have
// the remainders 0, 1 and 2 when divided by 3. So let a node's three remainders choose its bank:
// then every particle's 27 nodes lie in the same 27 banks, one in each. Each lane starts its round
// of them at another bank, and 27 lanes never meet. The last five double up, so an atomic takes
// two passes, however the particles crowd.
//
// With no need to deal them out, a warp keeps neighbouring particles, whose G2P reads broadcast.
// Shared memory is still the limit, but now with instruction issue close behind.
#include "common/cuda_check.h"
#include "gpu/sum_tile.cuh"
#include "gpu/tile_state.cuh"
#include "gpu/velocity_tile.cuh"

static __device__ __forceinline__ Route rotate(Route route) {
    return Route{{route.turn[1], route.turn[2], route.turn[0]}};
}

// Cubes of 3x3x3 nodes, each cube in one row of the 32 banks.
struct __align__(16) CubeTile {
    enum { BANKS = 32, PLANE = 27 * BANKS + 8 }; // the 8 keeps flush_sums' four lanes apart
    int words[4 * PLANE];

    // Cubes, banks and lanes are all numbered in base 3, with a digit for each axis.
    static __device__ __forceinline__ unsigned place_value(int axis) {
        return axis == 0 ? 9 : axis == 1 ? 3 : 1;
    }

    static __device__ __forceinline__ unsigned slot(int axis, unsigned node) {
        return (node / 3 * BANKS + node % 3) * place_value(axis);
    }

    // Start at the node whose remainder is this lane's digit.
    static __device__ __forceinline__ Route reorder(Route route, int axis, unsigned corner) {
        unsigned digit = threadIdx.x % WARP / place_value(axis);
        unsigned first = (digit + 6 - corner) % 3; // corner is at most 5
        route = first >= 1 ? rotate(route) : route;
        return first == 2 ? rotate(route) : route;
    }
};

template <bool PLAIN_WATER>
static __global__ void __launch_bounds__(JOB_THREADS, PLAIN_WATER ? 6 : 5)
    rotated_substep(Model model, Substep step) {
    __shared__ VelocityTile velocities;
    __shared__ CubeTile sums;
    clear_touched_pages(step.stale, model.n);
    float mass = unit_mass(step.census->crowd);

    for (int j = blockIdx.x; j < step.census->jobs; j += gridDim.x) {
        Job job = step.jobs[j];
        // Each point is asked for one turn early, and arrives while other work goes on.
        int index = job.first + threadIdx.x;
        float4 next = index < job.end ? step.cloud.points[index] : float4{};
        load_velocities(&velocities, &model, &step, job);
        clear_sums(&sums);
        __syncthreads();
        for (; index < job.end; index += JOB_THREADS) {
            float4 point = next;
            if (index + JOB_THREADS < job.end) {
                next = step.cloud.points[index + JOB_THREADS];
            }
            Flow flow = gather(&velocities, &model, &step, job, position(point));
            Parcel parcel = move_particle<PLAIN_WATER>(&model, &step, index, point, flow, mass);
            scatter(&sums, model.n, &step, job, &parcel);
        }
        __syncthreads();
        flush_sums(&sums, model.n, step.after, job);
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
        if (model->plain_water) {
            rotated_substep<true><<<blocks, JOB_THREADS, 0, stream>>>(*model, step);
        } else {
            rotated_substep<false><<<blocks, JOB_THREADS, 0, stream>>>(*model, step);
        }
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
    .plain_water_only = false,
    .bytes_needed = tile_state_bytes,
    .create = create_tile_state,
    .advance = advance,
    .read = read_tile_state,
    .diverged = tile_state_diverged,
    .destroy = destroy_tile_state,
};
