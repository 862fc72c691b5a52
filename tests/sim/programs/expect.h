// These programs check themselves. They run in the simulator and, built by nvcc, on a GPU, so what
// they expect is what the hardware does.
#pragma once

#include <stdio.h>

static int failures;

#define EXPECT(value, expected) expect((double)(value), (double)(expected), #value, __LINE__)

static void expect(double value, double expected, const char *what, int line) {
    if (value != expected) {
        printf("line %d: %s is %.17g, expected %.17g\n", line, what, value, expected);
        failures++;
    }
}

static int verdict(void) {
    EXPECT(cudaDeviceSynchronize(), cudaSuccess);
    printf("%d failures\n", failures);
    return failures > 0;
}

// Where the kernels leave their answers.
static __device__ int answers[256];

static inline int answer(int index) {
    int value = 0;
    EXPECT(cudaMemcpyFromSymbol(&value, answers, sizeof value, index * sizeof value), cudaSuccess);
    return value;
}
