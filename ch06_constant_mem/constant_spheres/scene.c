#include "spheres.h"

#include "common/fail.h"
#include "common/random.h"

Sphere *random_spheres(int count, uint64_t seed) {
    Sphere *spheres = host_alloc((size_t)count, sizeof(Sphere));
    Random random = {seed};
    for (Sphere *sphere = spheres; sphere < spheres + count; sphere++) {
        sphere->x = (float)random_between(&random, -500, 500);
        sphere->y = (float)random_between(&random, -500, 500);
        sphere->z = (float)random_between(&random, -500, 500);
        sphere->radius = (float)random_between(&random, 20, 120);
        sphere->red = (float)random_between(&random, 0, 1);
        sphere->green = (float)random_between(&random, 0, 1);
        sphere->blue = (float)random_between(&random, 0, 1);
    }
    return spheres;
}
