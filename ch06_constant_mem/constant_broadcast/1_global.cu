// The table is in global memory, and after the first few reads in the L1 cache.
//
// That cache serves up to 32 neighbouring words to a warp at once, so it does not matter whether
// the threads want the same entry or different ones.
//
// Limit: one load for a warp in each cycle of the cache.
#include "lookup.h"

#include "common/cuda_check.h"

static __global__ void look_up_global(unsigned *hashes, int n, const unsigned *table,
                                      int addresses) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    if (thread >= n) {
        return;
    }
    unsigned start = threadIdx.x % WARP % addresses;
    unsigned hash = 0;
    for (unsigned step = 0; step < LOOKUPS; step++) {
        hash = 31 * hash + table[(start + step) % TABLE_SIZE];
    }
    hashes[thread] = hash;
}

void launch_global(unsigned *hashes, int n, const unsigned *buffer, int addresses) {
    look_up_global<<<(n + 255) / 256, 256>>>(hashes, n, buffer, addresses);
    CUDA_CHECK(cudaGetLastError());
}

void upload_global(unsigned *buffer, const unsigned *table) {
    CUDA_CHECK(cudaMemcpy(buffer, table, TABLE_SIZE * sizeof(unsigned), cudaMemcpyHostToDevice));
}
