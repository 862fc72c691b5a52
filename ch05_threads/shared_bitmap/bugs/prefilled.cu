// A deliberate mistake: missing_barrier, but the tile is first filled with 255.
//
// The race is still there. What a thread finds when it reads too early is now known, though, so
// every wrong pixel is full green and the picture is a map of who lost the race.
#include "ch05_threads/shared_bitmap/shared_bitmap.h"

#include "common/cuda_check.h"

static __global__ void prefilled(uchar4 *pixels, int width) {
    __shared__ float tile[TILE][TILE];
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    int x = blockIdx.x * TILE + tx;
    int y = blockIdx.y * TILE + ty;
    size_t offset = (size_t)y * width + x;

    tile[tx][ty] = 255;
    __syncthreads();

    tile[tx][ty] = brightness(x, y);
    // MISTAKE: __syncthreads() belongs here.
    pixels[offset] = green(tile[TILE - 1 - tx][TILE - 1 - ty]);
}

void launch_prefilled(uchar4 *pixels, Size size) {
    dim3 threads(TILE, TILE);
    dim3 blocks(size.width / TILE, size.height / TILE);
    prefilled<<<blocks, threads>>>(pixels, size.width);
    CUDA_CHECK(cudaGetLastError());
}
