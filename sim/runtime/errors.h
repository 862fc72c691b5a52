#pragma once

#include <cudasim/api.h>

#include <mutex>

namespace cudasim {

// Host threads take turns in the runtime.
std::unique_lock<std::recursive_mutex> enter_runtime();

// Every API call returns through this, which keeps the error for cudaGetLastError().
cudaError_t result(cudaError_t error);

// The same for a launch, which has no other way to return one.
void refuse_launch(cudaError_t error);

// As on a GPU, every later call fails with this error. cudaSuccess ends that.
void set_sticky_error(cudaError_t error);
bool has_sticky_error();

} // namespace cudasim
