// Particles sorted by place. Space is cut into bins of 4x4x4 cells, and a bin into 16 rows of four
// cells along z. A counting sort brings each row's particles together, and lists the occupied bins
// as jobs. A job is the work of one block: a bin's particles, or part of them if they are many.
#pragma once

#include "interpolate.cuh"

enum {
    BIN = PAGE,
    ROWS_PER_BIN = BIN * BIN,
    // The nodes that a bin's particles use: the stencil reaches one further each way, and one more
    // lets them drift a cell before they must be sorted again.
    TILE = BIN + 4,
    USUAL_FULLEST_ROW = 32, // about the fullest row of a scene with four particles to a cell
    JOB_THREADS = 128,
    WARP = 32,
    JOB_WARPS = JOB_THREADS / WARP,
    MAX_SORT_INTERVAL = 20, // substeps
};

#define WHOLE_WARP 0xffffffffu

// Particles [first, end) share the tile whose lowest node is (i, j, k): eight whole pages.
typedef struct __align__(8) {
    int i, j, k;
    int first, end;
    unsigned marks; // 0 after a sort, and free for the caller's use
}
Job;

// What the last sort found. It stays on the device, so the host never waits for a sort.
typedef struct {
    int particles;
    int jobs;
    int fullest_row;  // particles in the fullest row, or USUAL_FULLEST_ROW if that is more
    unsigned tickets; // for 8_persistent.cu; zero between launches
} BinStats;

typedef struct {
    float4 *points; // position and J
    int *ids;       // where each was in the original order
} ParticleArrays;

typedef struct {
    int n;
    int job_size;             // at most so many particles
    ParticleArrays arrays[2]; // a sort moves the particles from one to the other
    int current;
    int *row_counts;
    int *row_starts;
    int *ranks;   // each particle's place within its row
    int *origins; // if the caller sets this, a sort notes here where each particle came from
    Job *jobs;
    BinStats *stats;
    int job_blocks; // how many blocks to launch over the jobs
} Bins;

size_t bins_bytes(int n, size_t capacity);
Bins create_bins(int n, size_t capacity);
void destroy_bins(Bins *bins);
// Fills the current arrays from host memory.
void upload_points(Bins *bins, const Particle *start, int count);
// The first half of a sort, which is enough to fill in the BinStats.
void measure_bins(const Bins *bins, int count, cudaStream_t stream);
void sort_particles(Bins *bins, int count, cudaStream_t stream);
// Substeps from one sort to the next, in a frame of `substeps` that begins with a sort.
int sort_interval(const Model *model, int substeps);
// As many blocks of this kernel as the GPU runs at once, or as there can be jobs.
int resident_blocks(const Bins *bins, const void *kernel);

// At least one, so that a launch over nothing is still valid.
static inline int blocks_for(size_t threads, int block_size) {
    return threads == 0 ? 1 : (int)((threads + block_size - 1) / block_size);
}

// A Particle is six times the size of a particle here, so they are uploaded an eighth at a time.
static inline int slice_size(size_t count) {
    return blocks_for(count, 8);
}

// Where a stencil starts in the job's tile. Below the tile, it wraps around to a huge number.
static __device__ __forceinline__ uint3 corner_in_tile(Job job, const Stencil *s) {
    return make_uint3(s->x.base - job.i, s->y.base - job.j, s->z.base - job.k);
}

static __device__ __forceinline__ bool fits_tile(uint3 corner) {
    return max(corner.x, max(corner.y, corner.z)) <= TILE - 3;
}

// Neighbours in the sorted order share cells, and their atomics would queue for the same word. So
// a job is cut into warp batches, of a particle for each lane, which are interleaved: of n batches,
// batch b has particles b, b + n, b + 2n...
static __device__ __forceinline__ int warp_batches(Job job) {
    return (job.end - job.first + WARP - 1) / WARP;
}

static __device__ __forceinline__ int particle_in_batch(Job job, int batch) {
    return job.first + (int)threadIdx.x % WARP * warp_batches(job) + batch;
}
