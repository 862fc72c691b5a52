// A block first asks which spheres its tile of 32 x 32 pixels can see at all (tile.h).
//
// Each thread asks about a different sphere, and those that survive go to shared memory. One
// question replaces 1,024 ray tests, and of 200 spheres a tile keeps one or two.
//
// Limit: every tile still asks about every sphere, which tells once there are many thousands.
#include "tile.h"

#include "common/cuda_check.h"

static __global__ void trace_culled(uchar4 *pixels, Size size, const Sphere *spheres, int count) {
    __shared__ Survivors survivors;
    Column column = column_start(size);

    for (int first = 0; first < count; first += TILE_THREADS) {
        if (threadIdx.x == 0) {
            survivors.count = 0;
        }
        __syncthreads(); // The list is empty.
        int index = first + threadIdx.x;
        if (index < count) {
            keep_if_seen(&survivors, spheres, index, size);
        }
        __syncthreads(); // The list is complete.
        column_test(&column, &survivors);
        __syncthreads(); // Nobody needs it any more.
    }
    column_store(&column, pixels, size, spheres);
}

void launch_tile_culling(uchar4 *pixels, Size size, DeviceScene scene) {
    trace_culled<<<tiles_of(size), TILE_THREADS>>>(pixels, size, scene.spheres, scene.count);
    CUDA_CHECK(cudaGetLastError());
}
