// Takes the place of vendor/cub.cu in the simulator, and where the toolkit's CUB is too old.
#include "vector_add.h"

const char *vendor_obstacle(void) {
    return "this build has no cub::DeviceTransform";
}

Grid launch_cub(Vectors, Grid) {
    return {};
}
