// "The third time this instruction runs" would pair up the wrong lanes once they diverge. Their
// calls and loop turns pair up the right ones. gcc reports each call, and with
// -fsanitize-coverage=trace-pc each basic block; a jump backwards is a loop's next turn.
#include "profiler.h"

#include "sim/runtime/findings.h"

namespace cudasim::profiler {

namespace {

// A call or a loop that the thread is in.
struct Level {
    uint64_t path;
    uintptr_t first, last; // a loop's code; 0 for a call
    uintptr_t return_to;   // for a call, the caller's basic block
};

struct Position {
    std::vector<Level> levels;
    uintptr_t code;
};

auto *const positions = new Position[MOST_THREADS];

uint64_t mix(uint64_t path, uint64_t step) {
    path = (path ^ step) * 0x9e3779b97f4a7c15;
    return path ^ path >> 29;
}

Position *running_position() {
    return cudasim_settings.profile && running != nullptr ? &positions[running->current] : nullptr;
}

[[gnu::noinline]] void move_to(Position &position, uintptr_t code) {
    std::vector<Level> &levels = position.levels;
    while (levels.back().first != 0 && (code < levels.back().first || code > levels.back().last)) {
        levels.pop_back();
    }
    if (code <= position.code) {
        Level &inner = levels.back();
        if (inner.first == code) {
            inner.path = mix(inner.path, 1);
            inner.last = std::max(inner.last, position.code);
        } else {
            levels.push_back({mix(inner.path, code), code, position.code, 0});
        }
    }
    position.code = code;
}

} // namespace

void begin_thread(int thread) {
    if (cudasim_settings.profile) {
        positions[thread].levels.assign(1, Level{});
        positions[thread].code = 0;
    }
}

uint64_t path_of(int thread) {
    return positions[thread].levels.back().path;
}

extern "C" void __sanitizer_cov_trace_pc() {
    if (Position *position = running_position()) {
        move_to(*position, (uintptr_t)__builtin_return_address(0));
    }
}

extern "C" void __tsan_func_entry(void *call) {
    if (Position *position = running_position()) {
        uint64_t path = mix(position->levels.back().path, (uintptr_t)call);
        position->levels.push_back({path, 0, 0, position->code});
        position->code = 0;
    }
}

extern "C" void __tsan_func_exit(void *) {
    if (Position *position = running_position()) {
        while (position->levels.back().first != 0) {
            position->levels.pop_back();
        }
        position->code = position->levels.back().return_to;
        position->levels.pop_back();
    }
}

} // namespace cudasim::profiler
