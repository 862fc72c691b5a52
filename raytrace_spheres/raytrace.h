// Spheres seen in perspective from an eye at the origin, which looks along z.
#pragma once

#include "scene/scene.h"

#include "common/rungs.h"

#ifdef __CUDACC__
enum { MOST_CONSTANT_SPHERES = 65536 / sizeof(Sphere) };

typedef struct {
    Sphere *spheres;
    int count;
    int *workspace; // binned_workspace_bytes() of it, for the rung that builds lists
} DeviceScene;

// Draws the scene into device memory.
typedef void TraceLauncher(uchar4 *pixels, Size size, DeviceScene scene);

TraceLauncher launch_global, launch_constant, launch_shared, launch_tile_culling, launch_binned;
TraceLauncher launch_ragged_edge, launch_bad_early_out;

size_t binned_workspace_bytes(int count, Size size);

typedef struct {
    RungInfo info; // its limits count spheres x pixels
    TraceLauncher *launch;
    int most_spheres; // 0 for any number
} Rung;

typedef struct {
    Size size;
    size_t bytes;
    uchar4 *on_device;
    Pixel *on_host;
} Frame;

extern "C" {
#endif

Pixel reference_pixel(Scene scene, Size size, int x, int y);

#ifdef __CUDACC__
}
#endif
