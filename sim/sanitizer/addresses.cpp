// Whose memory is this, and may the kernel touch it? Valid accesses go on to races.cpp and to the
// profiler.
#include "access.h"

#include "races.h"
#include "sim/profiler/profiler.h"
#include "sim/runtime/errors.h"
#include "sim/runtime/findings.h"
#include "sim/runtime/text.h"

#include <link.h>

extern "C" const char __data_start[];
extern "C" const char _end[];

namespace cudasim {

Range thread_locals;

namespace {

// Host memory that kernels use through no fault of their own.
Range arguments;
auto &read_only = *new std::vector<Range>; // string literals and tables of constants

constexpr int RECENT = 8;
constexpr size_t VARIABLE_MARGIN = 1024;
Region *recent[RECENT];
int recent_count;
Site last_overrun;

int note_segments(dl_phdr_info *program, size_t, void *) {
    for (int i = 0; i < program->dlpi_phnum; i++) {
        const auto &segment = program->dlpi_phdr[i];
        bool is_constant = segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0;
        if (segment.p_type == PT_TLS) {
            thread_locals = {(uintptr_t)program->dlpi_tls_data, segment.p_memsz};
        } else if (is_constant || segment.p_type == PT_GNU_RELRO) {
            read_only.push_back({program->dlpi_addr + segment.p_vaddr, segment.p_memsz});
        }
    }
    return 1; // The program itself comes first, and its libraries do not matter.
}

[[gnu::noinline]] Region *search_for_global(uintptr_t address) {
    Region *region = find_region((const void *)address);
    if (region != nullptr) {
        recent[recent_count++ % RECENT] = region;
        return region;
    }
    // Variables have no margins of their own. Just past one in use, an overrun is the likely cause.
    for (int i = 0; i < std::min(recent_count, RECENT); i++) {
        if (address - recent[i]->start + VARIABLE_MARGIN < recent[i]->bytes + 2 * VARIABLE_MARGIN) {
            return recent[i];
        }
    }
    return nullptr;
}

Region *find_global(uintptr_t address) {
    for (int i = 0; i < std::min(recent_count, RECENT); i++) {
        if (address - recent[i]->start < recent[i]->bytes) {
            return recent[i];
        }
    }
    return search_for_global(address);
}

// Where the access cannot be allowed to happen, the launch ends there, as it would on a GPU.
[[gnu::noinline]] void report_bad_access(const Block &block, const Region &region, Access access) {
    drop_bad_index();
    if (region.is_freed) {
        report_fault({"after_free",
                      "use after cudaFree",
                      place_of_site(access.site),
                      {describe_access(block, region, access) + ",",
                       "freed at " + describe(place_of(region.freed)) + "."},
                      "free memory after its last use."});
        fail_launch(cudaErrorIllegalAddress);
    }
    if (access.site != last_overrun) {
        last_overrun = access.site;
        report_fault({"out_of_bounds",
                      format("out of bounds in %s memory", memory_name(region.space)),
                      place_of_site(access.site),
                      {describe_access(block, region, access) + "."},
                      region.space == Space::Shared
                          ? "size the array, or the launch's shared bytes, for the whole block."
                          : "test the index first, as in `if (i < n)`; sizes are in bytes."});
    }
    if (access.address < region.span_start || access.address + access.bytes > region.span_end) {
        fail_launch(cudaErrorIllegalAddress);
    }
}

[[gnu::noinline]] void check_stray(const Block &block, uintptr_t address, Kind kind,
                                   Caller caller) {
    for (const Range &range : read_only) {
        if (range.holds(address) && is_read(kind)) {
            return;
        }
    }
    Place place = place_of_site(site_of(caller));
    std::string who = in_kernel(block, block.current) + " " + verb(kind);
    if (is_in_device_memory((const void *)address) || address < (1 << 20)) {
        report_fault({"out_of_bounds",
                      "out of bounds in global memory",
                      place,
                      {who + (address < (1 << 20) ? " through a null pointer."
                                                  : " far from any allocation.")},
                      "check the index, and that the pointer was allocated."});
    } else {
        report_fault({"host_pointer",
                      "host pointer used in a kernel",
                      place,
                      {who + " memory that CUDA did not allocate."},
                      "pass a pointer from cudaMalloc and copy the data to it; mark a global "
                      "variable __device__."});
    }
    fail_launch(cudaErrorIllegalAddress);
}

} // namespace

void prepare_addresses(const Launch &launch) {
    read_only.clear();
    dl_iterate_phdr(note_segments, nullptr);
    arguments = {(uintptr_t)launch.closure, launch.closure->size()};
    recent_count = 0;
    last_overrun = 0;
}

void check_kernel_access(Block &block, uintptr_t address, size_t bytes, Kind kind, Caller caller) {
    if (arguments.holds(address)) {
        return;
    }
    Region *region = block.shared.find(address);
    if (region == nullptr) {
        region = find_global(address);
    }
    if (region == nullptr) {
        check_stray(block, address, kind, caller);
        return;
    }
    Access access = {address, bytes, kind, site_of(caller)};
    if (region->is_freed || !region->holds(address, bytes)) {
        report_bad_access(block, *region, access);
        return;
    }
    if (cudasim_settings.sanitize) {
        check_races(block, *region, access);
    }
    if (cudasim_settings.profile) {
        profiler::count_access(block, *region, access);
    }
}

// Allocations are closed to the host by the operating system. Variables cannot be.
void check_host_access(uintptr_t address, Caller caller) {
    if (address < (uintptr_t)__data_start || address >= (uintptr_t)_end) {
        return;
    }
    auto lock = enter_runtime();
    const Region *region = find_region((const void *)address);
    if (region != nullptr && (region->space == Space::Global || region->space == Space::Constant)) {
        report_fault({"device_pointer",
                      "device pointer dereferenced on the host",
                      place_of_site(site_of(caller)),
                      {"Host code touches " + describe(*region) + "."},
                      "use cudaMemcpyToSymbol and cudaMemcpyFromSymbol, or make it __managed__."});
    }
}

const char *verb(Kind kind) {
    if (is_atomic(kind)) {
        return "atomically updates";
    }
    return is_read(kind) ? "reads" : "writes";
}

const char *memory_name(Space space) {
    if (space == Space::Shared) {
        return "shared";
    }
    return space == Space::Constant ? "constant" : "global";
}

std::string describe_access(const Block &block, const Region &region, const Access &access) {
    auto first = (ptrdiff_t)(access.address - region.start);
    return format("%s %s bytes %td to %td of %s", in_kernel(block, block.current).c_str(),
                  verb(access.kind), first, first + (ptrdiff_t)access.bytes - 1,
                  describe(region).c_str());
}

} // namespace cudasim
