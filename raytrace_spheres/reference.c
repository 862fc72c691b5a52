// The answer in plain C, in double, by the schoolbook's quadratic.
#include "raytrace.h"

#include <math.h>

typedef struct {
    double x, y, z;
} Vector;

static double dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// The least t > 0 with |t ray - centre| = radius, or infinity.
static double first_hit(Vector ray, const Sphere *sphere) {
    Vector centre = {sphere->x, sphere->y, sphere->z};
    double half_sum = dot(ray, centre);
    double product = dot(centre, centre) - (double)sphere->radius * sphere->radius;
    double discriminant = half_sum * half_sum - product;
    if (discriminant <= 0 || sphere->radius == 0) {
        return INFINITY;
    }
    // Found this way, a root is exactly 0 when the eye is on the surface.
    double larger = half_sum + copysign(sqrt(discriminant), half_sum);
    double smaller = product / larger;
    if (smaller > 0) {
        return smaller;
    }
    return larger > 0 ? larger : INFINITY;
}

Pixel reference_pixel(Scene scene, Size size, int x, int y) {
    int middle = size.width / 2;
    Vector ray = {(double)(middle - x) / size.height, (double)y / size.height - 0.5, 1};
    double length = sqrt(dot(ray, ray));
    ray = (Vector){ray.x / length, ray.y / length, ray.z / length};

    const Sphere *nearest = NULL;
    double distance = INFINITY;
    for (int i = 0; i < scene.count; i++) {
        double t = first_hit(ray, &scene.spheres[i]);
        if (t < distance * (1 - 1e-12)) { // A rounding must not break a tie.
            distance = t;
            nearest = &scene.spheres[i];
        }
    }
    if (nearest == NULL) {
        return (Pixel){0, 0, 0, 255};
    }
    Vector normal = {distance * ray.x - nearest->x, distance * ray.y - nearest->y,
                     distance * ray.z - nearest->z};
    double cosine = fabs(dot(ray, normal)) / sqrt(dot(normal, normal));
    return (Pixel){(unsigned char)(nearest->red * cosine), (unsigned char)(nearest->green * cosine),
                   (unsigned char)(nearest->blue * cosine), 255};
}
