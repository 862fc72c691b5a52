// What the runtime tells the sanitizer and the profiler. The fast build links unobserved.cpp, in
// which these do nothing; the checked build links sanitizer/observer.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace cudasim {
struct Launch;

// The threads for which a fence orders accesses.
enum class Scope { Block, Device };
} // namespace cudasim

namespace cudasim::observer {

void launch_begins(const Launch &launch);
void launch_ends();
void block_begins();
void block_ends();
void thread_begins();
void thread_pauses(); // at any wait, and at its end
void barrier_opens();
void warp_synchronises(int warp, uint32_t lanes);
void fence(Scope scope);

// A copy by the host. `from` is null for cudaMemset.
void host_copies(void *to, const void *from, size_t bytes);

// Prints the counts since the last call, and returns them as a JSON array.
std::string take_profile();

} // namespace cudasim::observer
