// A deliberate mistake: it adds to the tile, trusting shared memory to start at zero.
//
// Nothing clears shared memory. A block gets it as the last block in its place left it. The kernel
// also keeps a copy of what each block found, and the launcher prints some of it.
#include "ch05_threads/shared_bitmap/shared_bitmap.h"

#include "common/common.h"

static __global__ void uninitialised(uchar4 *pixels, int width, float *found) {
    __shared__ float tile[TILE][TILE];
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    int x = blockIdx.x * TILE + tx;
    int y = blockIdx.y * TILE + ty;
    size_t offset = (size_t)y * width + x;

    float at_start = tile[tx][ty]; // MISTAKE: nothing has written it.
    found[offset] = at_start;
    tile[tx][ty] = at_start + brightness(x, y);
    __syncthreads();
    pixels[offset] = green(tile[TILE - 1 - tx][TILE - 1 - ty]);
}

static void report_found(const float *found, size_t count) {
    long long nonzero = 0;
    for (size_t i = 0; i < count; i++) {
        nonzero += found[i] != 0;
    }
    fact_integer(report_extras(), "nonzero_at_start", nonzero);
    report_note("At the start, %lld of %zu entries in shared memory were not zero.", nonzero,
                count);
    const float *last = found + count - TILE;
    report_note("  the first block found %g %g %g %g ...", found[0], found[1], found[2], found[3]);
    report_note("  the last block found  %g %g %g %g ...", last[0], last[1], last[2], last[3]);
}

void launch_uninitialised(uchar4 *pixels, Size size) {
    size_t count = pixel_count(size);
    size_t bytes = count * sizeof(float);
    device_require_memory((double)bytes, (double)bytes);
    float *found = (float *)host_alloc(count, sizeof(float));
    float *device_found;
    CUDA_CHECK(cudaMalloc(&device_found, bytes));

    dim3 threads(TILE, TILE);
    dim3 blocks(size.width / TILE, size.height / TILE);
    uninitialised<<<blocks, threads>>>(pixels, size.width, device_found);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(found, device_found, bytes, cudaMemcpyDeviceToHost));
    report_found(found, count);
    CUDA_CHECK(cudaFree(device_found));
    free(found);
}
