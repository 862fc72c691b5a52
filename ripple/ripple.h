// Ripples that spread from the middle of a grey picture.
#pragma once

#include "common/picture.h"

#include <math.h>

#ifdef __CUDACC__
// Draws the frame at this tick into device memory.
typedef void RippleLauncher(uchar4 *pixels, Size size, int tick);

RippleLauncher launch_per_pixel, launch_fast_math, launch_wide_stores;

// The angle tick / 7, less its whole turns. Late in a long animation a float could no longer hold
// the full angle finely enough, so the host takes them off, once and in double.
static inline float phase_at(int tick) {
    return (float)fmod(tick / 7.0, 2 * M_PI);
}

extern "C" {
#endif

void ripple_reference(Pixel *pixels, Size size, int tick);

#ifdef __CUDACC__
}
#endif
