// The GPU that the simulator claims to be: the limits of compute capability 8.0.
#pragma once

#include <cstddef>

namespace cudasim {

constexpr int WARP_SIZE = 32;
constexpr int MOST_THREADS = 1024; // in a block
constexpr int MOST_WARPS = MOST_THREADS / WARP_SIZE;
constexpr int MOST_THREADS_IN_Z = 64;
constexpr int MOST_BLOCKS_IN_X = 0x7fffffff;
constexpr int MOST_BLOCKS_IN_Y_OR_Z = 65535;
constexpr size_t MOST_SHARED_BYTES = 163 << 10; // after cudaFuncSetAttribute

} // namespace cudasim
