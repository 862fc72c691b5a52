// The answer in plain C, in double.
#include "kernel_map.h"

void map_reference(const Vectors *inputs, double *answers) {
    double *sums = answers;
    double *products = answers + inputs->count;
#pragma omp parallel for
    for (size_t i = 0; i < inputs->count; i++) {
        sums[i] = (double)inputs->a[i] + inputs->b[i];
        products[i] = sums[i] * inputs->c[i];
    }
}
