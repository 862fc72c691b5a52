// The reference's picture, or seeded samples of it where the whole would take too long.
#pragma once

#include "scene/scene.h"

#include "common/compare.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    Size size;
    size_t count;
    Pixel *pixels;
    size_t *places; // where each sample lies in the picture; NULL if `pixels` is all of it
    char *label;
} Expected;

Expected expected_picture(Scene scene, Size size, uint64_t seed);

// Within one level, but for 0.05% of the pixels: on a silhouette, a rounding picks the side.
Check expected_compare(const Expected *expected, const Pixel *picture);

void expected_free(Expected *expected);

#ifdef __cplusplus
}
#endif
