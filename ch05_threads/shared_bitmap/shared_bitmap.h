// A pattern of green blobs, in which every tile of 16 x 16 pixels is turned by half a turn.
#pragma once

#include "common/picture.h"

#include <math.h>

enum { TILE = 16, PERIOD = 128 };

#ifdef __CUDACC__
// Draws into device memory. Both sides of the picture are multiples of TILE.
typedef void BitmapLauncher(uchar4 *pixels, Size size);

BitmapLauncher launch_book, launch_conflict_free;
BitmapLauncher launch_missing_barrier, launch_uninitialised, launch_prefilled,
    launch_one_thread_fills;

// The pattern before its tiles are turned, from 0 to 255.
static __device__ inline float brightness(int x, int y) {
    const float step = 2 * (float)M_PI / PERIOD;
    return 255 * (sinf(step * x) + 1) * (sinf(step * y) + 1) / 4;
}

// It clamps, because the mistakes pass it whatever they find in shared memory.
static __device__ inline uchar4 green(float level) {
    return make_uchar4(0, (unsigned char)fminf(fmaxf(level, 0), 255), 0, 255);
}

extern "C" {
#endif

void bitmap_reference(Pixel *pixels, Size size);

#ifdef __CUDACC__
}
#endif
