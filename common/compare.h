// Checks a result against its reference. Each check asks "is the error small enough?", never "is it
// too large?", because every comparison with NaN is false and the second question lets it pass.
#pragma once

#include "picture.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// All zero means that nothing was compared.
typedef struct {
    const char *checked; // "all", or which samples
    bool ok;
    double error, tolerance;
    size_t wrong; // how many elements are beyond the tolerance
} Check;

// For an error that the lesson worked out itself.
Check compare_error(double error, double tolerance);

// The error is the largest difference over the reference's largest magnitude.
Check compare_floats(const float *result, const double *reference, size_t count, double tolerance);

// The error is the largest difference of a channel, alpha included, in levels. A share of the
// pixels may be further off than `levels`: those on silhouettes, where a rounding picks the side.
Check compare_pixels(const Pixel *result, const Pixel *reference, size_t count, int levels,
                     double exempt_share);

#ifdef __cplusplus
}
#endif
