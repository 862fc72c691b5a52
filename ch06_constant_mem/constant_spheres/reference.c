// The answer in plain C, in double.
#include "spheres.h"

#include <math.h>

static Pixel look_from(int x, int y, const Sphere *spheres, int count) {
    Pixel pixel = {0, 0, 0, 255};
    double highest = -INFINITY;
    for (const Sphere *sphere = spheres; sphere < spheres + count; sphere++) {
        double dx = x - (double)sphere->x;
        double dy = y - (double)sphere->y;
        double radius = sphere->radius;
        if (dx * dx + dy * dy >= radius * radius) {
            continue;
        }
        double dz = sqrt(radius * radius - dx * dx - dy * dy);
        if (sphere->z + dz > highest) {
            highest = sphere->z + dz;
            pixel.red = (unsigned char)(255.0 * sphere->red * dz / radius);
            pixel.green = (unsigned char)(255.0 * sphere->green * dz / radius);
            pixel.blue = (unsigned char)(255.0 * sphere->blue * dz / radius);
        }
    }
    return pixel;
}

void spheres_reference(Pixel *pixels, Size size, const Sphere *spheres, int count) {
#pragma omp parallel for
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x++) {
            pixels[(size_t)y * size.width + x] =
                look_from(x - size.width / 2, y - size.height / 2, spheres, count);
        }
    }
}
