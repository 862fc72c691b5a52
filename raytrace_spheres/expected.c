#include "expected.h"

#include "raytrace.h"

#include "common/fail.h"
#include "common/random.h"

#include <math.h>
#include <stdlib.h>

// Ray-sphere tests: a few seconds' worth.
static const double MOST_TESTS = 4e9;
static const double MOST_SAMPLES = 4096;

Expected expected_picture(Scene scene, Size size, uint64_t seed) {
    Expected expected = {.size = size, .count = pixel_count(size)};
    if ((double)expected.count * scene.count > MOST_TESTS) {
        expected.count = (size_t)fmin(MOST_TESTS / scene.count, MOST_SAMPLES);
        expected.places = host_alloc(expected.count, sizeof(size_t));
        expected.label = text_format("%zu sampled pixels", expected.count);
        Random random = {seed};
        for (size_t i = 0; i < expected.count; i++) {
            expected.places[i] = random_below(&random, pixel_count(size));
        }
    }
    expected.pixels = host_alloc(expected.count, sizeof(Pixel));
#pragma omp parallel for
    for (size_t i = 0; i < expected.count; i++) {
        size_t place = expected.places != NULL ? expected.places[i] : i;
        int x = (int)(place % (size_t)size.width);
        int y = (int)(place / (size_t)size.width);
        expected.pixels[i] = reference_pixel(scene, size, x, y);
    }
    return expected;
}

Check expected_compare(const Expected *expected, const Pixel *picture) {
    const double silhouettes = 0.0005;
    if (expected->places == NULL) {
        return compare_pixels(picture, expected->pixels, expected->count, 1, silhouettes);
    }
    Pixel *samples = host_alloc(expected->count, sizeof(Pixel));
    for (size_t i = 0; i < expected->count; i++) {
        samples[i] = picture[expected->places[i]];
    }
    Check check = compare_pixels(samples, expected->pixels, expected->count, 1, silhouettes);
    check.checked = expected->label;
    free(samples);
    // It takes no reference to see that a pixel between the samples was never written.
    for (size_t place = 0; place < pixel_count(expected->size); place++) {
        check.ok &= picture[place].alpha == 255;
    }
    return check;
}

void expected_free(Expected *expected) {
    free(expected->pixels);
    free(expected->places);
    free(expected->label);
}
