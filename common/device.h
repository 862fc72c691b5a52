// The device that the lesson runs on: a GPU or the simulator.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    bool is_gpu;
    bool is_checked; // the simulator with --sanitize or --profile
    char name[256];
    int multiprocessors;
    size_t l2_bytes;
    double context_us; // how long the first CUDA calls took
} Device;

// Filled by lesson_start().
extern Device device;

// Exits with 3, naming the bytes needed, unless they are free. Call it before allocating.
void device_require_memory(double host_bytes, double device_bytes);

// Overwrite an output, so that what a kernel fails to write cannot pass as the previous rung's
// answer. Floats become NaN and integers -1; pixels get an alpha that no lesson draws.
void device_poison(void *memory, size_t bytes);
void device_poison_pixels(void *pixels, size_t bytes);

#ifdef __cplusplus
}
#endif
