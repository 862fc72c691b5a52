// One thread for each pixel tests every sphere, read from global memory.
//
// All 32 threads of a warp read the same sphere at the same time. The L1 cache keeps the whole
// scene close by, and answers them with one broadcast.
//
// Limit: instructions, not memory.
#include "ray.h"

#include "common/cuda_check.h"

static __global__ void trace_global(uchar4 *pixels, Size size, const Sphere *spheres, int count) {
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

void launch_global(uchar4 *pixels, Size size, const Sphere *buffer, int count) {
    dim3 threads(16, 16);
    dim3 blocks((size.width + 15) / 16, (size.height + 15) / 16);
    trace_global<<<blocks, threads>>>(pixels, size, buffer, count);
    CUDA_CHECK(cudaGetLastError());
}

void upload_global(Sphere *buffer, const Sphere *spheres, int count) {
    CUDA_CHECK(cudaMemcpy(buffer, spheres, count * sizeof(Sphere), cudaMemcpyHostToDevice));
}
