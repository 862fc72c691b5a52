// A mistake: the grid is rounded up to whole blocks, but no thread asks whether it has a pixel.
//
// It works at 1280 x 960, and at any size whose sides are multiples of 32. At other sizes the spare
// threads on the right paint over the next row, and those at the top write past the buffer.
#include "../ray.h"

#include "common/cuda_check.h"

static __global__ void trace_ragged(uchar4 *pixels, Size size, const Sphere *spheres, int count) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    Ray ray = ray_through(x, y, size);
    Hit nearest = no_hit();
    for (int i = 0; i < count; i++) {
        test_sphere(ray, shape_of(&spheres[i]), i, &nearest);
    }
    pixels[(size_t)y * size.width + x] = shade(nearest, spheres); // MISTAKE: x or y may be outside.
}

void launch_ragged_edge(uchar4 *pixels, Size size, DeviceScene scene) {
    dim3 threads(32, 32);
    dim3 blocks((size.width + 31) / 32, (size.height + 31) / 32);
    trace_ragged<<<blocks, threads>>>(pixels, size, scene.spheres, scene.count);
    CUDA_CHECK(cudaGetLastError());
}
