#include "regions.h"

#include "text.h"

#include <algorithm>
#include <map>
#include <sys/mman.h>
#include <unistd.h>

namespace cudasim {

namespace {

constexpr size_t PAGE = 64 << 10; // the largest that arm64 uses
constexpr size_t LARGEST_MARGIN = 64 << 20;

// Hands out addresses in rising order, and reuses freed ones only when it has gone all the way
// round, so that a stale pointer stays recognisable.
struct Arena {
    uintptr_t start, end, next, high_water;
};

auto &regions = *new std::map<uintptr_t, Region>; // by the start of the span
Arena device_arena;                               // closed to the host
Arena open_arena;                                 // managed and pinned memory
size_t bytes_used;
int access_depth;

size_t whole_pages(size_t bytes) {
    return (bytes + PAGE - 1) / PAGE * PAGE;
}

void protect(uintptr_t start, uintptr_t end, int protection) {
    mprotect((void *)start, end - start, protection);
}

Arena &arena_for(Space space) {
    Arena &arena = space == Space::Global ? device_arena : open_arena;
    if (arena.start == 0) {
        size_t bytes = whole_pages(4 * device_capacity());
        arena.start = whole_pages((uintptr_t)reserve_addresses(bytes + PAGE, PROT_NONE));
        arena.end = arena.start + bytes;
        arena.next = arena.high_water = arena.start;
    }
    return arena;
}

// The first room at or after `start` with no live region in it, or 0.
uintptr_t find_room(const Arena &arena, uintptr_t start, size_t bytes) {
    for (auto at = regions.lower_bound(start); at != regions.end() && at->first < start + bytes;
         ++at) {
        if (!at->second.is_freed) {
            start = at->second.span_end;
        }
    }
    return start + bytes <= arena.end ? start : 0;
}

} // namespace

char *reserve_addresses(size_t bytes, int protection) {
    void *memory =
        mmap(nullptr, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) {
        perror("cudasim: cannot reserve address space (is `ulimit -v` set?)");
        _exit(3);
    }
    return static_cast<char *>(memory);
}

size_t device_capacity() {
    static const size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)getpagesize() / 4 * 3;
    return bytes;
}

size_t device_bytes_used() {
    return bytes_used;
}

bool is_in_device_memory(const void *address) {
    return (uintptr_t)address >= device_arena.start && (uintptr_t)address < device_arena.end;
}

Region *allocate_region(size_t bytes, Space space, const char *allocator) {
    if (bytes > device_capacity() - bytes_used) {
        return nullptr;
    }
    Arena &arena = arena_for(space);
    size_t margin = std::min(whole_pages(bytes), LARGEST_MARGIN);
    size_t span = margin + whole_pages(bytes) + margin;
    uintptr_t start = find_room(arena, arena.next, span);
    if (start == 0) {
        start = find_room(arena, arena.start, span);
    }
    if (start == 0) {
        return nullptr;
    }
    regions.erase(regions.lower_bound(start), regions.lower_bound(start + span));
    arena.next = start + span;
    arena.high_water = std::max(arena.high_water, arena.next);
    bytes_used += bytes;
    if (space != Space::Global || access_depth > 0) { // A kernel may allocate too.
        protect(start, start + span, PROT_READ | PROT_WRITE);
    }
    Region &region = regions[start];
    region = {start + margin, bytes, space, nullptr, allocator, {}, start, start + span};
    region.allocated = take_trace();
    return &region;
}

Region &adopt_region(uintptr_t start, size_t bytes, Space space) {
    Region &region = regions[start];
    region = {start, bytes, space, nullptr, nullptr, {}, start, start + bytes};
    return region;
}

void release_region(Region &region) {
    if (region.span_start == region.start) {
        regions.erase(uintptr_t{region.start});
        return;
    }
    region.is_freed = true;
    region.freed = take_trace();
    region.shadow.reset();
    bytes_used -= region.bytes;
    madvise((void *)region.span_start, region.span_end - region.span_start, MADV_DONTNEED);
    if (region.space != Space::Global) {
        protect(region.span_start, region.span_end, PROT_NONE);
    }
}

Region *find_region(const void *address) {
    auto after = regions.upper_bound((uintptr_t)address);
    if (after == regions.begin()) {
        return nullptr;
    }
    Region &region = std::prev(after)->second;
    return (uintptr_t)address < region.span_end ? &region : nullptr;
}

std::vector<Region *> live_allocations() {
    std::vector<Region *> live;
    for (auto &[start, region] : regions) {
        if (region.allocator != nullptr && !region.is_freed) {
            live.push_back(&region);
        }
    }
    return live;
}

std::string describe(const Region &region) {
    if (region.name != nullptr) {
        return format("`%s` (%zu bytes, declared at %s)", region.name, region.bytes,
                      describe(region.declared).c_str());
    }
    return format("the %zu bytes from %s at %s", region.bytes, region.allocator,
                  describe(place_of(region.allocated)).c_str());
}

DeviceAccess::DeviceAccess() {
    if (access_depth++ == 0) {
        protect(device_arena.start, device_arena.high_water, PROT_READ | PROT_WRITE);
    }
}

DeviceAccess::~DeviceAccess() {
    if (--access_depth == 0) {
        protect(device_arena.start, device_arena.high_water, PROT_NONE);
    }
}

} // namespace cudasim
