// Where every rung begins: only the source has been reached.
#include "paths.h"

#include "common/cuda_check.h"

static __global__ void start(Search search) {
    int node = blockIdx.x * blockDim.x + threadIdx.x;
    if (node < search.node_count) {
        Distance distance = node == search.source ? 0 : UNREACHED;
        search.distances[node] = distance;
        search.improved[node] = distance;
    }
}

void launch_start(Search search) {
    start<<<(search.node_count + 255) / 256, 256>>>(search);
    CUDA_CHECK(cudaGetLastError());
}
