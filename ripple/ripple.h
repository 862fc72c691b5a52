// Ripples that spread from the middle of a grey picture.
#pragma once

#include "common/picture.h"

#ifdef __CUDACC__
// Draws the frame at this tick into device memory.
typedef void RippleLauncher(uchar4 *pixels, Size size, int tick);

RippleLauncher launch_per_pixel;

extern "C" {
#endif

void ripple_reference(Pixel *pixels, Size size, int tick);

#ifdef __CUDACC__
}
#endif
