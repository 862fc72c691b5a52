// The rung `global` as --no-l1 runs it: an experiment, not an improvement.
//
// A volatile value may change at any time, so each read goes past the L1 cache to L2. That is the
// nearest we can get to the book's GPU, which had no cache for global memory at all.
#include "ray.h"

#include "common/cuda_check.h"

static __global__ void trace_without_l1(uchar4 *pixels, Size size, const volatile Sphere *spheres,
                                        int count) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= size.width || y >= size.height) {
        return;
    }
    Ray ray = ray_from(x, y, size);
    for (int i = 0; i < count; i++) {
        test_sphere(&ray, &spheres[i]);
    }
    pixels[(size_t)y * size.width + x] = colour_of(ray);
}

void launch_without_l1(uchar4 *pixels, Size size, const Sphere *buffer, int count) {
    dim3 threads(16, 16);
    dim3 blocks((size.width + 15) / 16, (size.height + 15) / 16);
    trace_without_l1<<<blocks, threads>>>(pixels, size, buffer, count);
    CUDA_CHECK(cudaGetLastError());
}
