// Every piece of memory that a kernel may touch: allocations and variables.
#pragma once

#include "source.h"

#include <memory>
#include <vector>

namespace cudasim {

struct Shadow;

struct Region {
    uintptr_t start;
    size_t bytes;
    Space space;
    const char *name;      // a variable's; null for an allocation
    const char *allocator; // an allocation's, such as "cudaMalloc"
    Place declared;
    // The bytes with the unused margins around them, where a small overrun does no harm.
    uintptr_t span_start, span_end;
    bool is_freed;
    Trace allocated, freed;
    std::shared_ptr<Shadow> shadow; // the sanitizer's

    bool holds(uintptr_t address, size_t count) const {
        return address - start <= bytes && count <= bytes - (address - start);
    }
};

// "`cache` (declared at dot.cu:8)" or "the 400 bytes from cudaMalloc at dot.cu:31"
std::string describe(const Region &region);

// Null when the device is full.
Region *allocate_region(size_t bytes, Space space, const char *allocator);

// Memory that the program owns already.
Region &adopt_region(uintptr_t start, size_t bytes, Space space);

// An allocation stays known, so that a later use of it can be named.
void release_region(Region &region);

// The region whose span holds the address, or null.
Region *find_region(const void *address);

// Allocations that are not yet freed.
std::vector<Region *> live_allocations();

size_t device_capacity();
size_t device_bytes_used();
bool is_in_device_memory(const void *address);

// Device memory can be touched only while one of these lives. Host code that tries gets a fault.
struct DeviceAccess {
    DeviceAccess();
    ~DeviceAccess();
    DeviceAccess(const DeviceAccess &) = delete;
};

// Address space that costs nothing until it is touched. Stops the program if there is none.
char *reserve_addresses(size_t bytes, int protection);

} // namespace cudasim
