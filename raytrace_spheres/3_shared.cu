// Each block copies the spheres to shared memory, a batch at a time, so any number of them fit.
//
// Only the shapes are copied, as float4, so a test needs one load instead of four.
//
// Limit: still every sphere for every pixel. No choice of memory changes that.
#include "ray.h"

#include "common/cuda_check.h"

enum { SIDE = 16, BATCH = SIDE * SIDE };

static __global__ void trace_shared(uchar4 *pixels, Size size, const Sphere *spheres, int count) {
    __shared__ float4 shapes[BATCH];
    int x = blockIdx.x * SIDE + threadIdx.x;
    int y = blockIdx.y * SIDE + threadIdx.y;
    int thread = threadIdx.y * SIDE + threadIdx.x;
    Ray ray = ray_through(x, y, size);
    Hit nearest = no_hit();

    // Threads outside the picture may not leave yet: they have spheres to copy and barriers to
    // meet.
    for (int first = 0; first < count; first += BATCH) {
        int batch = min(count - first, (int)BATCH);
        if (thread < batch) {
            shapes[thread] = shape_of(&spheres[first + thread]);
        }
        __syncthreads(); // The batch is complete.
        for (int i = 0; i < batch; i++) {
            test_sphere(ray, shapes[i], first + i, &nearest);
        }
        __syncthreads(); // Nobody needs it any more.
    }
    if (x < size.width && y < size.height) {
        pixels[(size_t)y * size.width + x] = shade(nearest, spheres);
    }
}

void launch_shared(uchar4 *pixels, Size size, DeviceScene scene) {
    dim3 threads(SIDE, SIDE);
    dim3 blocks((size.width + SIDE - 1) / SIDE, (size.height + SIDE - 1) / SIDE);
    trace_shared<<<blocks, threads>>>(pixels, size, scene.spheres, scene.count);
    CUDA_CHECK(cudaGetLastError());
}
