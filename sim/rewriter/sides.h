// nvcc compiles a file twice: for the device with __CUDA_ARCH__ defined, and for the host without.
// The simulator preprocesses it both ways too, and joins the two texts into one program.
#pragma once

#include <stddef.h>
#include <stdio.h>

typedef struct {
    char *text; // the preprocessor's output, followed by a zero byte
    size_t size;
} Side;

// Writes a text in which each function that differs asks, when called, which side it is on.
// Returns NULL, or "FILE:LINE: error: ..." for the caller to free.
char *join_sides(Side device, Side host, FILE *out);
