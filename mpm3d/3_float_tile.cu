// The atomics move into shared memory. A block takes one bin of sorted particles, sums them in its
// own tile of 8x8x8 nodes, and adds the tile to the grid once: about 5 global atomics per particle
// in place of 108.
//
// But shared memory has no instruction that adds a float atomically. The compiler writes a loop of
// compare-and-swap, which starts again whenever another lane got there first.
#include "gpu/interpolate.cuh"
#include "gpu/sorted_state.cuh"
#include "model/water.h"

enum { TILE_NODES = TILE * TILE * TILE };

// A plane for each of a node's four sums.
typedef struct {
    float planes[4][TILE_NODES];
} FloatTile;

static __device__ void add_to_node(float *first, int stride, Vec3 v, float mass) {
    atomicAdd(first, mass * v.x);
    atomicAdd(first + stride, mass * v.y);
    atomicAdd(first + 2 * stride, mass * v.z);
    atomicAdd(first + 3 * stride, mass);
}

// A particle that has outrun its tile since the last sort adds straight to the grid.
static __device__ void scatter(const Model *model, const Particle *p, Job job, FloatTile *tile,
                               float4 *grid) {
    Mat3 A = water_affine(model->stiffness, p->C, p->J);
    Vec3 velocity = p->v;
    Stencil s = stencil_at(p->x);
    uint3 corner = corner_in_tile(job, &s);
#pragma unroll
    for (int node = 0; node < 27; node++) {
        int i = node / 9;
        int j = node / 3 % 3;
        int k = node % 3;
        Vec3 v = add(velocity, transform(A, vec3(i - s.x.f, j - s.y.f, k - s.z.f)));
        float mass = s.x.w[i] * s.y.w[j] * s.z.w[k];
        if (fits_tile(corner)) {
            size_t slot = node_index(TILE, corner.x + i, corner.y + j, corner.z + k);
            add_to_node(&tile->planes[0][slot], TILE_NODES, v, mass);
        } else {
            add_to_node((float *)&grid[stencil_node(model->n, &s, node)], 1, v, mass);
        }
    }
}

// Four lanes take a node, as in the last rung.
static __device__ void flush(const FloatTile *tile, int n, Job job, float4 *grid) {
    int part = threadIdx.x % 4;
    for (int slot = threadIdx.x / 4; slot < TILE_NODES; slot += JOB_THREADS / 4) {
        int i = job.i + slot / (TILE * TILE);
        int j = job.j + slot / TILE % TILE;
        int k = job.k + slot % TILE;
        if (tile->planes[part][slot] != 0) {
            atomicAdd((float *)&grid[node_number(n, i, j, k)] + part, tile->planes[part][slot]);
        }
    }
}

static __global__ void particles_to_grid(Model model, const Particle *particles, Bins bins,
                                         const int *ids, float4 *grid) {
    __shared__ FloatTile tile;
    for (int j = blockIdx.x; j < bins.stats->jobs; j += gridDim.x) {
        Job job = bins.jobs[j];
        for (int word = threadIdx.x; word < 4 * TILE_NODES; word += JOB_THREADS) {
            tile.planes[word / TILE_NODES][word % TILE_NODES] = 0;
        }
        __syncthreads();
        for (int batch = threadIdx.x / WARP; batch < warp_batches(job); batch += JOB_WARPS) {
            int index = particle_in_batch(job, batch);
            if (index < job.end) {
                scatter(&model, &particles[ids[index]], job, &tile, grid);
            }
        }
        __syncthreads();
        flush(&tile, model.n, job, grid);
        __syncthreads(); // the next job must not clear the tile while it is being read
    }
}

static void advance(void *state, const Model *model, int substeps, PhaseTimer *timer) {
    SortedState *s = (SortedState *)state;
    for (int step = 0; step < substeps; step++) {
        ParticleArrays sorted = sort_and_clear(s, model, step, substeps, timer);
        particles_to_grid<<<s->bins.job_blocks, JOB_THREADS>>>(*model, s->particles, s->bins,
                                                               sorted.ids, s->grid);
        end_phase(timer, "p2g");
        queue_grid_update(s, model, timer);
        queue_g2p(s, model, timer);
    }
}

extern "C" const Solver float_tile_solver = {
    .name = "float_tile",
    .idea = "a block sums its bin in a shared-memory tile, and adds only the totals to the grid",
    .on_host = false,
    .bytes_needed = sorted_state_bytes,
    .create = create_sorted_state,
    .advance = advance,
    .read = read_sorted_state,
    .diverged = sorted_state_diverged,
    .destroy = destroy_sorted_state,
};
