// One memory access by a kernel, as the sanitizer and the profiler see it.
#pragma once

#include "sim/runtime/block.h"
#include "sites.h"

#include <cudasim/locals.h>

namespace cudasim {

enum class Kind : uint8_t { Read, Write, VolatileRead, VolatileWrite, Atomic, AtomicWrite };

inline bool is_read(Kind kind) {
    return kind == Kind::Read || kind == Kind::VolatileRead;
}

inline bool is_atomic(Kind kind) {
    return kind == Kind::Atomic || kind == Kind::AtomicWrite;
}

struct Access {
    uintptr_t address;
    size_t bytes;
    Kind kind;
    Site site;
};

struct Range {
    uintptr_t start;
    size_t bytes;

    bool holds(uintptr_t address) const {
        return address - start < bytes;
    }
};

// These hold the references that stand for __shared__ variables, so kernels read them often.
extern Range thread_locals;

// addresses.cpp: each is called for every access outside the thread's own stack.
void check_kernel_access(Block &block, uintptr_t address, size_t bytes, Kind kind, Caller caller);
void check_host_access(uintptr_t address, Caller caller);
void prepare_addresses(const Launch &launch);

// locals.cpp: for an access to the stack of a thread that has a guarded array.
extern const LocalArray *newest_local_array[MOST_THREADS];
void check_local_access(const Block &block, uintptr_t address, size_t bytes, Kind kind,
                        Caller caller);

// indices.cpp: what gcc's own checks of indices and alignment have noticed.
void settle_bad_index();
void drop_bad_index();

// "reads", "writes" or "atomically updates"
const char *verb(Kind kind);
const char *memory_name(Space space);

// "In kernel k, thread ... reads byte 12 of `cache` (...)"
std::string describe_access(const Block &block, const Region &region, const Access &access);

} // namespace cudasim
