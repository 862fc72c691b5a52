// One thread for each arc that exists, and no more rounds once one has changed nothing.
//
// Several arcs may lead to one node, so several threads may want to lower its distance at once.
// With a plain store the last would win; with atomicMin the smallest does. The host reads one flag
// after each round to see whether to go on.
//
// Limit: every round reads every arc, although most start at a node that has not changed.
#include "paths.h"

#include "common/cuda_check.h"

enum { THREADS = 256 };

static __global__ void per_arc(Search search) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    bool is_shorter = false;
    if (i < search.arc_count) {
        Arc arc = search.arcs[i];
        Distance so_far = search.distances[arc.from];
        is_shorter = so_far != UNREACHED && so_far + arc.weight < search.distances[arc.to];
        if (is_shorter) {
            atomicMin(&search.improved[arc.to], so_far + arc.weight);
        }
    }
    // One thread speaks for its block: atomics on one address wait in line.
    if (__syncthreads_or(is_shorter) && threadIdx.x == 0) {
        atomicOr(search.counter, 1);
    }
}

int launch_per_arc(Search search) {
    size_t bytes = search.node_count * sizeof(Distance);
    int rounds = 0;
    launch_start(search);
    for (int changed = search.arc_count > 0; changed != 0; rounds++) {
        CUDA_CHECK(cudaMemset(search.counter, 0, sizeof(int)));
        per_arc<<<(search.arc_count + THREADS - 1) / THREADS, THREADS>>>(search);
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(cudaMemcpy(search.distances, search.improved, bytes, cudaMemcpyDeviceToDevice));
        CUDA_CHECK(cudaMemcpy(&changed, search.counter, sizeof(int), cudaMemcpyDeviceToHost));
    }
    return rounds;
}
