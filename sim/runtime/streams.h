#pragma once

#include <cudasim/api.h>

#include <functional>

namespace cudasim {

// Does the work at once, or adds it to a graph if the stream is being captured. The order in which
// a program issues work is always one that its streams allow.
cudaError_t enqueue(cudaStream_t stream, const std::function<void()> &work);

// For calls that a capture forbids: whether one is under way, which this then spoils.
bool refused_by_capture();

} // namespace cudasim
