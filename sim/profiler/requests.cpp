#include "profiler.h"

#include <algorithm>

namespace cudasim::profiler {

namespace {

struct LaneAccess {
    Path path;
    uintptr_t address;
    Site site;
    uint16_t piece; // of a struct that takes several instructions
    uint8_t lane, bytes;
    Kind kind;
    Space space;
    uint64_t path_hash = 0;

    auto instruction() const {
        return std::tie(path_hash, site, piece, kind, space, bytes);
    }
};

struct Gathered {
    std::vector<LaneAccess> accesses;
    std::vector<Landmark> landmarks;
};

auto *const gathered = new Gathered[MOST_WARPS];

// A GPU moves 1, 2, 4, 8 or 16 aligned bytes at a time.
size_t piece_bytes(const Access &access) {
    size_t bytes = access.bytes;
    if (bytes <= 16 && (bytes & (bytes - 1)) == 0 && access.address % bytes == 0) {
        return bytes;
    }
    return (bytes | access.address) % 4 == 0 ? 4 : 1;
}

void settle_warp(const Block &block, Gathered &warp) {
    std::vector<LaneAccess> &accesses = warp.accesses;
    if (accesses.empty()) {
        return;
    }
    for (LaneAccess &access : accesses) {
        access.path_hash = hash_path(access.path, warp.landmarks);
    }
    std::stable_sort(accesses.begin(), accesses.end(), [](const auto &a, const auto &b) {
        return a.instruction() < b.instruction();
    });
    Request request = {};
    for (size_t i = 0; i < accesses.size(); i++) {
        const LaneAccess &access = accesses[i];
        request.lanes |= 1U << access.lane;
        request.addresses[access.lane] = access.address;
        if (i + 1 == accesses.size() || accesses[i + 1].instruction() != access.instruction() ||
            (request.lanes >> accesses[i + 1].lane & 1) != 0) {
            request.site = access.site;
            request.space = access.space;
            request.kind = access.kind;
            request.bytes = access.bytes;
            add_request(block.launch->configuration.kernel, request);
            request.lanes = 0;
        }
    }
    warp = {};
}

} // namespace

void count_access(const Block &block, const Region &region, const Access &access) {
    int warp = block.current / WARP_SIZE;
    // Settling each warp as it ends keeps a kernel without barriers from gathering a whole block.
    if (warp > 0 && block.warps[warp - 1].absent == ~0U) {
        settle_warp(block, gathered[warp - 1]);
    }
    Path path = take_path(block.current, gathered[warp].landmarks);
    auto lane = (uint8_t)(block.current % WARP_SIZE);
    size_t bytes = piece_bytes(access);
    for (size_t piece = 0; piece < access.bytes / bytes; piece++) {
        gathered[warp].accesses.push_back({path, access.address + piece * bytes, access.site,
                                           (uint16_t)piece, lane, (uint8_t)bytes, access.kind,
                                           region.space});
    }
}

void settle_requests(const Block &block) {
    for (int warp = 0; warp * WARP_SIZE < block.size; warp++) {
        settle_warp(block, gathered[warp]);
    }
}

} // namespace cudasim::profiler
