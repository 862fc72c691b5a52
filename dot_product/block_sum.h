// Sums over a warp and over a block with shuffles. Rung 3 brings them in, and 4 and 5 keep them.
#pragma once

#include "dot.h"

enum { LANES = 32, WARPS = THREADS / LANES };

// Every lane of the warp must call it, and every lane gets the sum.
static __device__ inline float warp_sum(float value) {
    const unsigned all_lanes = 0xffffffff;
    // Each lane adds the value of the lane whose number differs in one bit: 16, 8, 4, 2, then 1.
    for (int bit = LANES / 2; bit > 0; bit /= 2) {
        value += __shfl_xor_sync(all_lanes, value, bit);
    }
    return value;
}

// Every thread of the block must call it, and every thread gets the sum. A second call in one
// kernel needs a barrier before it, as it would write over entries that are still being read.
static __device__ inline float block_sum(float value) {
    __shared__ float warp_sums[WARPS];

    value = warp_sum(value);
    if (threadIdx.x % LANES == 0) {
        warp_sums[threadIdx.x / LANES] = value;
    }
    __syncthreads();

    float sum = 0;
    for (int warp = 0; warp < WARPS; warp++) {
        sum += warp_sums[warp];
    }
    return sum;
}
