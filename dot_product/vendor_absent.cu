// Takes the place of vendor/cublas.cu in the simulator, and where the toolkit has no cuBLAS.
#include "dot.h"

const char *vendor_obstacle(void) {
    return "this build has no cuBLAS";
}

int launch_cublas(const float *, const float *, size_t, float *) {
    return 0;
}
