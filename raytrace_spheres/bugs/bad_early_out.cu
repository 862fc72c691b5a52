// A mistake: a short cut that compares a squared distance with a plain one.
//
// Skipping a sphere that lies beyond the nearest hit is sound. But a sphere 10 away counts as 100
// here, so once a ray has hit anything it skips nearly all the rest, nearer or not.
#include "../ray.h"

#include "common/cuda_check.h"

static __global__ void trace_hasty(uchar4 *pixels, Size size, const Sphere *spheres, int count) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= size.width || y >= size.height) {
        return;
    }
    Ray ray = ray_through(x, y, size);
    Hit nearest = no_hit();
    for (int i = 0; i < count; i++) {
        float4 shape = shape_of(&spheres[i]);
        float centre_squared = shape.x * shape.x + shape.y * shape.y + shape.z * shape.z;
        float reach = nearest.distance + shape.w;
        if (centre_squared > reach) { // MISTAKE: it should be reach * reach.
            continue;
        }
        test_sphere(ray, shape, i, &nearest);
    }
    pixels[(size_t)y * size.width + x] = shade(nearest, spheres);
}

void launch_bad_early_out(uchar4 *pixels, Size size, DeviceScene scene) {
    dim3 threads(16, 16);
    dim3 blocks((size.width + 15) / 16, (size.height + 15) / 16);
    trace_hasty<<<blocks, threads>>>(pixels, size, scene.spheres, scene.count);
    CUDA_CHECK(cudaGetLastError());
}
