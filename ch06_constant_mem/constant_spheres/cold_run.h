// Timing as the book does it: once, from the first allocation to the last copy.
#pragma once

#include "spheres.h"

#include "common/rungs.h"

typedef struct {
    RungInfo info;
    SphereUploader *upload;
    SphereLauncher *launch;
} Rung;

typedef struct {
    Size size;
    Sphere *spheres; // on the host
    int count;
} Scene;

typedef struct {
    double total_us, allocate_us, upload_us, launch_us, download_us;
} ColdTimes;

// Draws the scene into `picture`, with device buffers of its own.
ColdTimes cold_run(const Rung *rung, Scene scene, Pixel *picture);
