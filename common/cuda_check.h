// Wrap every CUDA call in CUDA_CHECK. A launch returns nothing, so follow it with
// CUDA_CHECK(cudaGetLastError()); errors inside the kernel surface at the next call that waits.
#pragma once

#include <cuda_runtime.h>

#define CUDA_CHECK(call) cuda_check((call), #call, __FILE__, __LINE__)

// Exits with 3, saying what failed and what to do, unless status is cudaSuccess.
void cuda_check(cudaError_t status, const char *call, const char *file, int line);
