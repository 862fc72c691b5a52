// The table moves to constant memory.
//
// Its cache serves one address at a time, to every thread that wants it. A warp that asks for one
// address is served in one turn, and a warp that asks for 32 waits for 32 turns.
//
// Limit: the number of distinct addresses, however close together they lie.
#include "lookup.h"

#include "common/cuda_check.h"

static __constant__ unsigned table[TABLE_SIZE];

static __global__ void look_up_constant(unsigned *hashes, int n, int addresses) {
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

void launch_constant(unsigned *hashes, int n, const unsigned *, int addresses) {
    look_up_constant<<<(n + 255) / 256, 256>>>(hashes, n, addresses);
    CUDA_CHECK(cudaGetLastError());
}

void upload_constant(unsigned *, const unsigned *on_host) {
    CUDA_CHECK(cudaMemcpyToSymbol(table, on_host, sizeof table));
}
