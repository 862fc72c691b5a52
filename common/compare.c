#include "compare.h"

#include <math.h>
#include <stdlib.h>

Check compare_error(double error, double tolerance) {
    bool ok = error <= tolerance;
    return (Check){"all", ok, error, tolerance, ok ? 0 : 1};
}

Check compare_floats(const float *result, const double *reference, size_t count, double tolerance) {
    double magnitude = 0;
    for (size_t i = 0; i < count; i++) {
        magnitude = fabs(reference[i]) > magnitude ? fabs(reference[i]) : magnitude;
    }
    double scale = magnitude > 0 ? 1 / magnitude : 1;
    Check check = {.checked = "all", .tolerance = tolerance};
    for (size_t i = 0; i < count; i++) {
        double error = fabs(result[i] - reference[i]) * scale;
        if (!(error <= tolerance)) {
            check.wrong++;
        }
        if (error > check.error || isnan(error)) {
            check.error = error;
        }
    }
    check.ok = check.wrong == 0;
    return check;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static int pixel_difference(Pixel a, Pixel b) {
    int red_or_green = larger(abs(a.red - b.red), abs(a.green - b.green));
    int blue_or_alpha = larger(abs(a.blue - b.blue), abs(a.alpha - b.alpha));
    return larger(red_or_green, blue_or_alpha);
}

Check compare_pixels(const Pixel *result, const Pixel *reference, size_t count, int levels,
                     double exempt_share) {
    size_t wrong = 0;
    int worst = 0;
    int worst_within = 0;
    bool all_written = true;
    for (size_t i = 0; i < count; i++) {
        int difference = pixel_difference(result[i], reference[i]);
        worst = larger(worst, difference);
        if (difference <= levels) {
            worst_within = larger(worst_within, difference);
        } else {
            wrong++;
            // No rounding changes alpha, so a pixel that is still poisoned is never exempt.
            all_written &= result[i].alpha == reference[i].alpha;
        }
    }
    bool ok = all_written && (double)wrong <= exempt_share * (double)count;
    return (Check){"all", ok, ok ? worst_within : worst, levels, wrong};
}
