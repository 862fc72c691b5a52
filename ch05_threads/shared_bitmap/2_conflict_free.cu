// The tile's indices change places: tile[ty][tx].
//
// A warp is 32 threads in order of tx, then ty. It now touches 32 words in a row, one in each bank,
// and each access takes one pass instead of eight. The picture is the same.
//
// Limit: the two sines, and threads that draw only one pixel each. On a large card these hid the
// conflict, so expect fewer passes rather than less time.
#include "shared_bitmap.h"

#include "common/cuda_check.h"

static __global__ void conflict_free(uchar4 *pixels, int width) {
    __shared__ float tile[TILE][TILE];
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    int x = blockIdx.x * TILE + tx;
    int y = blockIdx.y * TILE + ty;
    size_t offset = (size_t)y * width + x;

    tile[ty][tx] = brightness(x, y);
    __syncthreads();
    pixels[offset] = green(tile[TILE - 1 - ty][TILE - 1 - tx]);
}

void launch_conflict_free(uchar4 *pixels, Size size) {
    dim3 threads(TILE, TILE);
    dim3 blocks(size.width / TILE, size.height / TILE);
    conflict_free<<<blocks, threads>>>(pixels, size.width);
    CUDA_CHECK(cudaGetLastError());
}
