// A deliberate mistake: prefilled, but one thread fills the tile in a loop.
//
// The loop is fine. The test before it is not: it picks one thread in the whole grid, and every
// block has a tile of its own. Only the bottom left block's is filled.
#include "ch05_threads/shared_bitmap/shared_bitmap.h"

#include "common/cuda_check.h"

static __global__ void one_thread_fills(uchar4 *pixels, int width) {
    __shared__ float tile[TILE][TILE];
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    int x = blockIdx.x * TILE + tx;
    int y = blockIdx.y * TILE + ty;
    size_t offset = (size_t)y * width + x;

    if (offset == 0) { // MISTAKE: tx == 0 && ty == 0 would pick a thread in each block.
        for (int row = 0; row < TILE; row++) {
            for (int column = 0; column < TILE; column++) {
                tile[row][column] = 255;
            }
        }
    }
    __syncthreads();

    tile[tx][ty] = brightness(x, y);
    // MISTAKE: __syncthreads() belongs here.
    pixels[offset] = green(tile[TILE - 1 - tx][TILE - 1 - ty]);
}

void launch_one_thread_fills(uchar4 *pixels, Size size) {
    dim3 threads(TILE, TILE);
    dim3 blocks(size.width / TILE, size.height / TILE);
    one_thread_fills<<<blocks, threads>>>(pixels, size.width);
    CUDA_CHECK(cudaGetLastError());
}
