// Passes the runtime's news on to the sanitizer and the profiler.
#include "sim/runtime/observer.h"

#include "races.h"
#include "shadow.h"
#include "sim/profiler/profiler.h"
#include "sim/runtime/findings.h"

#include <cstring>

int cudasim_is_instrumented(void) {
    return 1;
}

namespace cudasim::observer {

void launch_begins(const Launch &launch) {
    prepare_addresses(launch);
    ordering::begin_launch();
}

void launch_ends() {
    end_conflicts();
}

void block_begins() {
    ordering::begin_block(*running);
}

void block_ends() {
    profiler::settle_requests(*running);
}

void thread_begins() {
    newest_local_array[running->current] = nullptr; // An abandoned thread leaves its own behind.
    profiler::begin_thread(running->current);
}

void thread_pauses() {
    settle_bad_index();
    settle_store();
}

void barrier_opens() {
    ordering::pass_barrier(*running);
    profiler::settle_requests(*running);
}

void warp_synchronises(int warp, uint32_t lanes) {
    ordering::synchronise_warp(warp, lanes);
}

void fence(Scope scope) {
    ordering::fence(running->current, scope);
}

// Null where all memory counts as written.
static uint8_t *written_flags(const void *address) {
    Region *region = find_region(address);
    if (region == nullptr || !shadow_of(*region).written) {
        return nullptr;
    }
    return &region->shadow->written[(uintptr_t)address - region->start];
}

void host_copies(void *to, const void *from, size_t bytes) {
    if (!cudasim_settings.sanitize) {
        return;
    }
    uint8_t *to_flags = written_flags(to);
    const uint8_t *from_flags = written_flags(from);
    if (to_flags != nullptr && from_flags != nullptr) {
        memmove(to_flags, from_flags, bytes);
    } else if (to_flags != nullptr) {
        memset(to_flags, 1, bytes);
    } else if (from_flags != nullptr && memchr(from_flags, 1, bytes) == nullptr) {
        // Only a warning: a search that finds nothing rightly leaves its output unwritten.
        report_warning({"unwritten_copy",
                        "copy of memory that nothing wrote",
                        place_of(take_trace()),
                        {"The source is " + describe(*find_region(from)) + "."},
                        "check that the kernel ran, and that it wrote to this buffer."});
    }
}

std::string take_profile() {
    return profiler::take_counts();
}

} // namespace cudasim::observer
