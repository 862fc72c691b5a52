// product = (a + b) * c, element by element, with the intermediate sum = a + b kept as well.
#pragma once

#include <stddef.h>

typedef struct {
    float *a, *b, *c;
    float *sum, *product;
    size_t count;
} Vectors;

#ifdef __CUDACC__
// The vectors are in device memory.
typedef void MapLauncher(Vectors vectors);

MapLauncher launch_two_kernels, launch_fused;

extern "C" {
#endif

// Fills `answers` with the sums, followed by the products.
void map_reference(const Vectors *inputs, double *answers);

#ifdef __CUDACC__
}
#endif
