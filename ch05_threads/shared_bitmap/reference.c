// The answer in plain C, in double. It needs no tile: it asks where each pixel comes from.
#include "shared_bitmap.h"

static double wave_at_mirror_of(int position) {
    int tile_start = position / TILE * TILE;
    int mirrored = tile_start + (TILE - 1 - position % TILE);
    return sin(2 * M_PI * mirrored / PERIOD) + 1;
}

void bitmap_reference(Pixel *pixels, Size size) {
#pragma omp parallel for
    for (int y = 0; y < size.height; y++) {
        double wave_y = wave_at_mirror_of(y);
        for (int x = 0; x < size.width; x++) {
            double level = 255 * wave_at_mirror_of(x) * wave_y / 4;
            pixels[(size_t)y * size.width + x] = (Pixel){0, (unsigned char)level, 0, 255};
        }
    }
}
