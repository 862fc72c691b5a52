// Takes the place of vendor/cublas.cu in the simulator, and where cuBLAS's headers are missing.
#include "matmul.h"

#include "common/fail.h"

const char *vendor_obstacle(void) {
    return "this build has no cuBLAS";
}

void launch_cublas(const float *, const float *, float *, Shape) {
    fail_machine("%s", vendor_obstacle());
}
