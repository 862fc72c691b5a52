// The answer in plain C, in double.
#include "ripple.h"

#include <math.h>

void ripple_reference(Pixel *pixels, Size size, int tick) {
    int center_x = size.width / 2;
    int center_y = size.height / 2;
#pragma omp parallel for
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x++) {
            double distance = hypot(x - center_x, y - center_y);
            double wave = cos(distance / 10 - tick / 7.0) / (distance / 10 + 1);
            unsigned char grey = (unsigned char)(128 + 127 * wave);
            pixels[(size_t)y * size.width + x] = (Pixel){grey, grey, grey, 255};
        }
    }
}
