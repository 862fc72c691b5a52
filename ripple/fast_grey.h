// A grey level from the hardware's approximate functions. Rungs 2 and 3 use it.
#pragma once

#include <cuda_runtime.h>

// dx and dy are measured from the middle of the picture.
static __device__ inline unsigned fast_grey(float dx, float dy, float phase) {
    // The hardware has 1 / sqrt(s), and s times that is sqrt(s). The small term spares the middle
    // pixel from zero times infinity.
    float squared = dx * dx + (dy * dy + 1e-12f);
    float angle = 0.1f * squared * rsqrtf(squared);
    // __cosf gets worse as the angle grows, but the wave fades just as fast.
    float wave = __fdividef(__cosf(angle - phase), angle + 1);
    return (unsigned)(128 + 127 * wave);
}
