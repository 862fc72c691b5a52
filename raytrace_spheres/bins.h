// For each tile, a list of the spheres that may cover it. All lists share one array.
#pragma once

#include "raytrace.h"

typedef struct {
    int across;   // tiles in a row of the picture
    int large;    // the bin after the last tile's, for spheres that cover many tiles
    int *used;    // how many entries have been handed out
    int *counts;  // for each bin, how many entries it has
    int *starts;  // and where they begin
    int *entries; // indices of spheres
} Bins;

// Queues the kernels that fill the bins, which live in the scene's workspace.
Bins build_bins(DeviceScene scene, Size size);
