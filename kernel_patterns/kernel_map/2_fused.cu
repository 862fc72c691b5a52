// One kernel with two outputs. This is what gpu.js calls `createKernelMap`.
//
// A CUDA kernel returns nothing and may store anywhere, so a second output is just a second
// pointer. The sum goes from the addition to the multiplication in a register.
//
// Limit: memory. Five floats move for each element, and none of them can be spared.
#include "kernel_map.h"

#include "common/cuda_check.h"

enum { THREADS = 256 };

static __global__ void fused(Vectors vectors) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= vectors.count) {
        return;
    }
    // Load everything, then store. For all the compiler knows, `sum` and `c` overlap, so it would
    // not start a load of c[i] that stood after the store.
    float sum = vectors.a[i] + vectors.b[i];
    float product = sum * vectors.c[i];
    vectors.sum[i] = sum;
    vectors.product[i] = product;
}

void launch_fused(Vectors vectors) {
    unsigned blocks = (unsigned)((vectors.count + THREADS - 1) / THREADS);
    fused<<<blocks, THREADS>>>(vectors);
    CUDA_CHECK(cudaGetLastError());
}
