// nvcc compiles a file once for the host and once for the device, and `#ifdef __CUDA_ARCH__` tells
// the two apart. We compile it once, so one side would silently get the other's code.
#pragma once

#include <stdbool.h>

// Reads each of the user's files that went into the preprocessor's output. Prints an error and
// returns false if one asks whether __CUDA_ARCH__ is defined. Comparing it with a number is fine.
bool has_one_meaning(const char *preprocessed);
