// Sums where a field's particles lie around each node. Few jobs need that, and the others leave.
#include "common/cuda_check.h"
#include "tiles.cuh"

static __global__ void sum_offsets(int n, FieldPass pass) {
    __shared__ CubeTile sums;
    float unit = unit_mass(pass.grid.stats->fullest_row);
    Target target = target_for(&pass, OFFSET);
    for (int j = blockIdx.x; j < pass.grid.stats->jobs; j += gridDim.x) {
        Job job = pass.jobs[j];
        if ((job.marks & NEEDS_OFFSETS) == 0) {
            continue;
        }
        clear_sums(&sums);
        __syncthreads();
        for (int index = job.first + threadIdx.x; index < job.end; index += JOB_THREADS) {
            Vec3 x = position(pass.sorted.points[index]);
            Contribution offset =
                make_contribution(x, vec3(0, 0, 0), diagonal(-1), unit, 1 / OFFSET_RANGE);
            scatter(&sums, n, target, job, &offset);
        }
        __syncthreads();
        flush_sums(&sums, n, target.grid, job, AND_KEEP);
        __syncthreads();
    }
}

void queue_offsets(const Model *model, const Bins *bins, FieldPass pass, cudaStream_t stream) {
    sum_offsets<<<bins->job_blocks, JOB_THREADS, 0, stream>>>(model->n, pass);
    CUDA_CHECK(cudaGetLastError());
}
