// Each load fetches a float4: 16 bytes instead of 4.
//
// The same threads now have four times as many bytes on their way from memory, for a quarter of
// the instructions. A float4 must start at a multiple of 16 bytes, as all that cudaMalloc returns
// does.
//
// Limit: memory. But the answer is still in pieces, which only the host puts together.
#include "block_sum.h"

#include "common/cuda_check.h"

static __global__ void wide_loads(const float *a, const float *b, size_t n, float *sums) {
    const float4 *a_quads = (const float4 *)a;
    const float4 *b_quads = (const float4 *)b;
    size_t quads = n / 4;

    size_t first = blockIdx.x * blockDim.x + threadIdx.x;
    size_t stride = (size_t)gridDim.x * blockDim.x;
    float sum = 0;
    for (size_t i = first; i < quads; i += stride) {
        float4 p = a_quads[i];
        float4 q = b_quads[i];
        sum += p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w;
    }
    // Up to three elements follow the last whole quad. The grid's first threads take one each.
    size_t leftover = 4 * quads + first;
    if (leftover < n) {
        sum += a[leftover] * b[leftover];
    }
    sum = block_sum(sum);
    if (threadIdx.x == 0) {
        sums[blockIdx.x] = sum;
    }
}

int launch_wide_loads(const float *a, const float *b, size_t n, float *sums) {
    int blocks = blocks_for((n + 3) / 4, FULL_GRID);
    wide_loads<<<blocks, THREADS>>>(a, b, n, sums);
    CUDA_CHECK(cudaGetLastError());
    return blocks;
}
