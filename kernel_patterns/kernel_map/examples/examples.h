// Small kernels whose results are printed. Each launches one block, shaped like its output, so
// threadIdx is exactly gpu.js's `this.thread`. Each is named as in the JSON key "examples".
#pragma once

#include <cuda_runtime.h>

void show_outputs(void);
void show_arguments(void);
void show_functions(void);
void show_maps(void);
void show_short_rows(void);

// What gpu.js does unseen around every call. `shape` is gpu.js's `output`: x first.
float *device_array(dim3 shape);
float *device_copy_of(const float *values, dim3 shape);

// Copies a result back, prints it as nested arrays, and frees it.
void show_and_free(const char *name, float *on_device, dim3 shape);
