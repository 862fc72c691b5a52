// A thread for each element, in as many blocks of 128 as it takes.
//
// The card spreads the blocks over all its multiprocessors. A thread finds its element by counting
// the threads of the blocks before its own.
//
// Limit: each thread moves just 12 bytes, and the card cannot start blocks fast enough to keep
// memory busy.
#include "vector_add.h"

#include "common/cuda_check.h"

static __global__ void many_blocks(const float *a, const float *b, float *c, size_t n) {
    // Without the cast the product has 32 bits, and wraps round at element 2^32.
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    // The grid is rounded up to whole blocks, so the last may have threads to spare.
    if (i < n) {
        c[i] = a[i] + b[i];
    }
}

Grid launch_many_blocks(Vectors vectors, Grid asked) {
    Grid grid = {
        .blocks = blocks_for(vectors.n, asked.threads), .threads = asked.threads, .width = 1};
    if (grid_fits(grid)) {
        many_blocks<<<grid.blocks, grid.threads>>>(vectors.a, vectors.b, vectors.c, vectors.n);
        CUDA_CHECK(cudaGetLastError());
    }
    return grid;
}
