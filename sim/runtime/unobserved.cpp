// The fast build watches nothing.
#include "observer.h"

#include <cudasim.h>

namespace cudasim::observer {

void launch_begins(const Launch &) {}
void launch_ends() {}
void block_begins() {}
void block_ends() {}
void thread_begins() {}
void thread_pauses() {}
void barrier_opens() {}
void warp_synchronises(int, uint32_t) {}
void fence(Scope) {}
void host_copies(void *, const void *, size_t) {}

std::string take_profile() {
    return "[]";
}

} // namespace cudasim::observer

int cudasim_is_instrumented(void) {
    return 0;
}
