// What the sanitizer remembers about each piece of a region.
#pragma once

#include "journal.h"

#include <cstdlib>

namespace cudasim {

// Two reads are enough: if several threads have read, one of the two is not the writer's own.
struct Cell {
    Stamp write;
    Stamp reads[2];
};

// In each launch, a page of global memory keeps a journal for as long as that will do. After that
// it has a cell for each word, or for each byte once something touches a part of a word.
struct ShadowPage {
    uint32_t launch = 0; // the last that touched it
    bool keeps_journal = false;
    bool is_all_written = false; // as that launch began
    Journal journal;
    std::vector<Cell> cells;
    unsigned shift = 2;

    void prepare(bool needs_bytes) {
        if (cells.empty()) {
            cells.resize(PAGE_BYTES >> shift);
        }
        if (needs_bytes && shift != 0) {
            std::vector<Cell> words = std::move(cells);
            cells.resize(PAGE_BYTES);
            for (size_t byte = 0; byte < PAGE_BYTES; byte++) {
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
        region.shadow->pages.resize(bytes / PAGE_BYTES + 1);
        if (region.space == Space::Global && region.allocator != nullptr) {
            region.shadow->written.reset(static_cast<uint8_t *>(calloc(bytes + 1, 1)));
        }
    }
    return *region.shadow;
}

} // namespace cudasim
