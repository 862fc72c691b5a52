// One kernel for each step, and the images go back to the host after every one. This is what
// chained gpu.js kernels do without `pipeline: true`.
//
// A thread makes one pixel. The grid's third dimension picks the image, so one launch serves them
// all.
//
// Limit: the bus between host and device, which is far slower than the device's own memory.
#include "steps.h"

#include "common/cuda_check.h"

static __global__ void one_step(Step step, const uchar4 *source, uchar4 *target, Size size) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= size.width || y >= size.height) {
        return;
    }
    size_t image_start = (size_t)blockIdx.z * size.width * size.height;
    size_t place = image_start + y * size.width + x;
    // Every thread takes the same branch, so the choice costs next to nothing.
    if (needs_neighbours(step)) {
        RowSums below = sum_row(source + image_start, size, x, y - 1);
        RowSums here = sum_row(source + image_start, size, x, y);
        RowSums above = sum_row(source + image_start, size, x, y + 1);
        target[place] = step == STEP_BLUR ? blur(below, here, above) : edges(below, here, above);
    } else {
        uchar4 pixel = source[place];
        target[place] = step == STEP_GREY ? grey(pixel) : pixel;
    }
}

void launch_step(Step step, const uchar4 *source, uchar4 *target, Stack stack) {
    dim3 threads(32, 8);
    dim3 blocks((stack.size.width + 31) / 32, (stack.size.height + 7) / 8, stack.count);
    one_step<<<blocks, threads>>>(step, source, target, stack.size);
    CUDA_CHECK(cudaGetLastError());
}

void launch_round_trip(const Job *job) {
    launch_step(job->pipeline.steps[0], job->input, job->output, job->stack);
    for (int i = 1; i < job->pipeline.count; i++) {
        CUDA_CHECK(cudaMemcpy(job->host_output, job->output, job->bytes, cudaMemcpyDeviceToHost));
        CUDA_CHECK(cudaMemcpy(job->scratch, job->host_output, job->bytes, cudaMemcpyHostToDevice));
        launch_step(job->pipeline.steps[i], job->scratch, job->output, job->stack);
    }
}
