// A counting sort in three launches: count each row, give each row its range, move the particles.
//
// Atomics decide the order within a row and the order of the bins, so both differ from run to run.
// No result may depend on them.
#include "bins.cuh"

#include <stdlib.h>

#include "common/cli/fail.h"
#include "common/cuda_check.h"

enum { THREADS = 256 };

// Cell c spans c + 1.5 to c + 2.5, so that all its particles use nodes c + 1 to c + 3.
static __device__ int row_of(float4 point, int n) {
    unsigned i = (int)(point.x - 1.5f);
    unsigned j = (int)(point.y - 1.5f);
    unsigned k = (int)(point.z - 1.5f);
    unsigned side = n / BIN;
    unsigned bin = (i / BIN * side + j / BIN) * side + k / BIN;
    return (int)(bin * ROWS_PER_BIN + i % BIN * BIN + j % BIN);
}

// The particles are nearly sorted already, so most lanes have the same row as the lane before.
// The first lane of each such run counts for all of it.
static __global__ void count_rows(Bins bins, const float4 *points, int count, int n) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % WARP;
    if (index == 0) {
        *bins.stats = BinStats{0, 0, USUAL_FULLEST_ROW, 0};
    }
    int row = index < count ? row_of(points[index], n) : -1;
    int row_before = __shfl_up_sync(WHOLE_WARP, row, 1);
    unsigned leaders = __ballot_sync(WHOLE_WARP, lane == 0 || row != row_before);
    unsigned up_to_me = WHOLE_WARP >> (WARP - 1 - lane);
    int leader = WARP - 1 - __clz((int)(leaders & up_to_me));
    int run_end = leaders > up_to_me ? __ffs((int)(leaders & ~up_to_me)) - 1 : WARP;

    int rank = 0;
    if (lane == leader && index < count) {
        rank = atomicAdd(&bins.row_counts[row], run_end - leader);
    }
    rank = __shfl_sync(WHOLE_WARP, rank, leader) + lane - leader;
    if (index < count) {
        bins.ranks[index] = rank;
    }
}

// A warp-aggregated atomicAdd: the lanes scan their amounts, and one of them adds the total.
static __device__ int reserve(int *total, int amount) {
    int lane = threadIdx.x % WARP;
    int through_me = amount;
    for (int distance = 1; distance < WARP; distance *= 2) {
        int earlier = __shfl_up_sync(WHOLE_WARP, through_me, distance);
        through_me += lane >= distance ? earlier : 0;
    }
    int start = lane == WARP - 1 ? atomicAdd(total, through_me) : 0;
    return __shfl_sync(WHOLE_WARP, start, WARP - 1) + through_me - amount;
}

// A thread per bin, which reads its rows four at a time. Bins need not follow each other in any
// order, so an atomic does the work of a prefix sum over the whole grid.
static __global__ void plan_jobs(Bins bins) {
    int n = bins.n, job_size = bins.job_size;
    int side = n / BIN;
    int bin = blockIdx.x * blockDim.x + threadIdx.x;
    int4 *counts = (int4 *)bins.row_counts;
    int4 *starts = (int4 *)bins.row_starts;
    int4 rows[BIN];
    int size = 0;
    int fullest_row = 0;
    for (int r = 0; r < BIN; r++) {
        rows[r] = bin < side * side * side ? counts[bin * BIN + r] : make_int4(0, 0, 0, 0);
        size += rows[r].x + rows[r].y + rows[r].z + rows[r].w;
        fullest_row = max(fullest_row, max(max(rows[r].x, rows[r].y), max(rows[r].z, rows[r].w)));
    }
    if (__all_sync(WHOLE_WARP, size == 0)) {
        return;
    }
    int first = reserve(&bins.stats->particles, size);
    int job = reserve(&bins.stats->jobs, (size + job_size - 1) / job_size);
    if (size == 0) {
        return;
    }
    if (fullest_row > USUAL_FULLEST_ROW) {
        atomicMax(&bins.stats->fullest_row, fullest_row);
    }

    // At the far walls a tile is pushed back, so that it never sticks out of the grid's pages.
    int last = (int)pages_along(n) * PAGE - TILE;
    int i = min(bin / (side * side) * BIN, last);
    int j = min(bin / side % side * BIN, last);
    int k = min(bin % side * BIN, last);
    for (int done = 0; done < size; done += job_size) {
        bins.jobs[job++] = Job{i, j, k, first + done, first + min(done + job_size, size), 0};
    }
    for (int r = 0; r < BIN; r++) {
        int second = first + rows[r].x;
        int third = second + rows[r].y;
        int fourth = third + rows[r].z;
        starts[bin * BIN + r] = make_int4(first, second, third, fourth);
        counts[bin * BIN + r] = make_int4(0, 0, 0, 0); // ready for the next sort
        first = fourth + rows[r].w;
    }
}

static __global__ void move_particles(Bins bins, ParticleArrays from, ParticleArrays to, int count,
                                      int n) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= count) {
        return;
    }
    float4 point = from.points[index];
    int id = from.ids[index];
    int place = bins.ranks[index] + bins.row_starts[row_of(point, n)];
    if (bins.origins != NULL) {
        bins.origins[place] = index;
    }
    to.points[place] = point;
    to.ids[place] = id;
}

static size_t bin_count(int n) {
    return node_count(n / BIN);
}

// Loading a tile is overhead, so a job should be a whole bin. But a small scene cannot fill the
// GPU, and waits for its longest job: there, a job is one particle for each thread.
static int job_size_for(size_t capacity) {
    return capacity < 150000 ? JOB_THREADS : 8 * JOB_THREADS;
}

static size_t max_jobs(int n, size_t capacity) {
    return (bin_count(n) < capacity ? bin_count(n) : capacity) + capacity / job_size_for(capacity);
}

void measure_bins(const Bins *bins, int count, cudaStream_t stream) {
    const float4 *points = bins->arrays[bins->current].points;
    count_rows<<<blocks_for(count, THREADS), THREADS, 0, stream>>>(*bins, points, count, bins->n);
    plan_jobs<<<blocks_for(bin_count(bins->n), THREADS), THREADS, 0, stream>>>(*bins);
    CUDA_CHECK(cudaGetLastError());
}

void sort_particles(Bins *bins, int count, cudaStream_t stream) {
    measure_bins(bins, count, stream);
    ParticleArrays from = bins->arrays[bins->current];
    ParticleArrays to = bins->arrays[1 - bins->current];
    int blocks = blocks_for(count, THREADS);
    move_particles<<<blocks, THREADS, 0, stream>>>(*bins, from, to, count, bins->n);
    CUDA_CHECK(cudaGetLastError());
    bins->current = 1 - bins->current;
}

// Often enough that a particle stays inside its tile at the speed of the fastest fall.
int sort_interval(const Model *model, int substeps) {
    int longest = (int)clamp(1 / model->max_speed, 1, MAX_SORT_INTERVAL);
    int sorts = 1 + (substeps - 1) / longest;
    return 1 + (substeps - 1) / sorts;
}

int resident_blocks(const Bins *bins, const void *kernel) {
    int device, multiprocessors, blocks_per_sm;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
    CUDA_CHECK(
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_per_sm, kernel, JOB_THREADS, 0));
    int resident = multiprocessors * blocks_per_sm;
    return resident < bins->job_blocks ? resident : bins->job_blocks;
}

size_t bins_bytes(int n, size_t capacity) {
    size_t per_particle = 2 * (sizeof(float4) + sizeof(int)) + sizeof(int);
    return capacity * per_particle + 2 * bin_count(n) * ROWS_PER_BIN * sizeof(int) +
           max_jobs(n, capacity) * sizeof(Job) + sizeof(BinStats);
}

Bins create_bins(int n, size_t capacity) {
    Bins bins = {n, job_size_for(capacity)};
    size_t row_bytes = bin_count(n) * ROWS_PER_BIN * sizeof(int);
    for (int a = 0; a < 2; a++) {
        CUDA_CHECK(cudaMalloc(&bins.arrays[a].points, capacity * sizeof(float4)));
        CUDA_CHECK(cudaMalloc(&bins.arrays[a].ids, capacity * sizeof(int)));
    }
    CUDA_CHECK(cudaMalloc(&bins.row_counts, row_bytes));
    CUDA_CHECK(cudaMalloc(&bins.row_starts, row_bytes));
    CUDA_CHECK(cudaMalloc(&bins.ranks, capacity * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&bins.jobs, max_jobs(n, capacity) * sizeof(Job)));
    CUDA_CHECK(cudaMalloc(&bins.stats, sizeof(BinStats)));
    CUDA_CHECK(cudaMemset(bins.row_counts, 0, row_bytes));

    // Only the device knows how many jobs there are. The GPU balances blocks better than we could,
    // so guess high: a spare block leaves at once, and if there are too few, each takes several.
    size_t guess = 2048 + capacity / JOB_THREADS;
    size_t most = bin_count(n) + capacity / bins.job_size;
    bins.job_blocks = (int)(guess < most ? guess : most);
    return bins;
}

void upload_points(Bins *bins, const Particle *start, int count) {
    float4 *points = (float4 *)host_alloc(count, sizeof(float4));
    int *ids = (int *)host_alloc(count, sizeof(int));
#pragma omp parallel for
    for (int p = 0; p < count; p++) {
        points[p] = make_float4(start[p].x.x, start[p].x.y, start[p].x.z, start[p].J);
        ids[p] = p;
    }
    ParticleArrays to = bins->arrays[bins->current];
    CUDA_CHECK(cudaMemcpy(to.points, points, count * sizeof(float4), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(to.ids, ids, count * sizeof(int), cudaMemcpyHostToDevice));
    free(points);
    free(ids);
}

void destroy_bins(Bins *bins) {
    for (int a = 0; a < 2; a++) {
        CUDA_CHECK(cudaFree(bins->arrays[a].points));
        CUDA_CHECK(cudaFree(bins->arrays[a].ids));
    }
    CUDA_CHECK(cudaFree(bins->row_counts));
    CUDA_CHECK(cudaFree(bins->row_starts));
    CUDA_CHECK(cudaFree(bins->ranks));
    CUDA_CHECK(cudaFree(bins->origins));
    CUDA_CHECK(cudaFree(bins->jobs));
    CUDA_CHECK(cudaFree(bins->stats));
}
