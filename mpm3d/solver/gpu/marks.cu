// After each sort, a job is told what is near its tile, so that its particles need not ask.
#include "common/cuda_check.h"
#include "kernels.cuh"

enum { THREADS = 128 };

// A tile shares nodes with those of the 26 bins around it.
static __device__ bool is_near_liquid(int n, Job job, const int *wet) {
    bool found = false;
    for (int i = max(job.i - BIN, 0); i <= job.i + BIN; i += BIN) {
        for (int j = max(job.j - BIN, 0); j <= job.j + BIN; j += BIN) {
            for (int k = max(job.k - BIN, 0); k <= job.k + BIN; k += BIN) {
                found |= wet[page_number(n, i, j, k)] != 0;
            }
        }
    }
    return found;
}

static __global__ void mark_jobs(Model model, Job *jobs, const BinStats *stats, Field field,
                                 int *wet) {
    for (int j = blockIdx.x * THREADS + threadIdx.x; j < stats->jobs; j += gridDim.x * THREADS) {
        Job job = jobs[j];
        const float middle = (TILE - 1) / 2.0f;
        const float half = (TILE - 2) / 2.0f; // of the cube whose particles fit the tile
        Vec3 center = vec3((float)job.i + middle, (float)job.j + middle, (float)job.k + middle);
        unsigned marks = boundaries_near(&model, center, half, MAX_SORT_INTERVAL + 1);
        bool is_near_plate = flows(field) && (marks & thin_obstacles(&model)) != 0;
        if (is_near_plate || must_count_particles(&model, field)) {
            marks |= NEEDS_OFFSETS;
        }
        if (wet != NULL && field == LIQUIDS) {
            atomicOr(&wet[page_number(model.n, job.i, job.j, job.k)], 1);
        } else if (wet != NULL && is_near_liquid(model.n, job, wet)) {
            marks |= NEEDS_OFFSETS;
        }
        jobs[j].marks = marks;
    }
}

void queue_marking(const Model *model, const Bins *bins, Field field, int *wet,
                   cudaStream_t stream) {
    if (wet != NULL && field == LIQUIDS) {
        CUDA_CHECK(cudaMemsetAsync(wet, 0, page_flag_bytes(model->n), stream));
    }
    int blocks = blocks_for(bins->job_blocks, THREADS);
    mark_jobs<<<blocks, THREADS, 0, stream>>>(*model, bins->jobs, bins->stats, field, wet);
    CUDA_CHECK(cudaGetLastError());
}
