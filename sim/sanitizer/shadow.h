// What the sanitizer remembers about each piece of a region.
#pragma once

#include "ordering.h"

#include <cstdlib>

namespace cudasim {

// Two reads are enough: if several threads have read, one of the two is not the writer's own.
struct Cell {
    Stamp write;
    Stamp reads[2];
};

// A page has a cell for each word, until something touches a part of a word. Then it has one for
// each byte. It is made at its first use.
struct ShadowPage {
    static constexpr size_t BYTES = 4096;
    std::vector<Cell> cells;
    unsigned shift = 2;

    void prepare(bool needs_bytes) {
        if (cells.empty()) {
            cells.resize(BYTES >> shift);
        }
        if (needs_bytes && shift != 0) {
            std::vector<Cell> words = std::move(cells);
            cells.resize(BYTES);
            for (size_t byte = 0; byte < BYTES; byte++) {
                cells[byte] = words[byte >> shift];
            }
            shift = 0;
        }
    }
};

struct Shadow {
    std::vector<ShadowPage> pages;
    // One flag for each byte of cudaMalloc's memory; otherwise null. The host can write managed
    // and pinned memory unseen, and variables start as zero.
    std::unique_ptr<uint8_t[], decltype(&free)> written{nullptr, free};
};

inline Shadow &shadow_of(Region &region) {
    if (!region.shadow) {
        region.shadow = std::make_shared<Shadow>();
        size_t bytes = region.space == Space::Shared ? MOST_SHARED_BYTES : region.bytes;
        region.shadow->pages.resize(bytes / ShadowPage::BYTES + 1);
        if (region.space == Space::Global && region.allocator != nullptr) {
            region.shadow->written.reset(static_cast<uint8_t *>(calloc(bytes + 1, 1)));
        }
    }
    return *region.shadow;
}

} // namespace cudasim
