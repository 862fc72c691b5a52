// A deliberate mistake: the book's kernel without its barrier.
//
// A warp that runs ahead reads entries that its partner has yet to write. It draws what an earlier
// block left there, which may be darker than the right value or brighter.
#include "ch05_threads/shared_bitmap/shared_bitmap.h"

#include "common/cuda_check.h"

static __global__ void missing_barrier(uchar4 *pixels, int width) {
    __shared__ float tile[TILE][TILE];
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    int x = blockIdx.x * TILE + tx;
    int y = blockIdx.y * TILE + ty;
    size_t offset = (size_t)y * width + x;

    tile[tx][ty] = brightness(x, y);
    // MISTAKE: __syncthreads() belongs here.
    pixels[offset] = green(tile[TILE - 1 - tx][TILE - 1 - ty]);
}

void launch_missing_barrier(uchar4 *pixels, Size size) {
    dim3 threads(TILE, TILE);
    dim3 blocks(size.width / TILE, size.height / TILE);
    missing_barrier<<<blocks, threads>>>(pixels, size.width);
    CUDA_CHECK(cudaGetLastError());
}
