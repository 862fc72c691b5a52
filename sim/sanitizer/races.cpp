#include "races.h"

#include "shadow.h"

#include <cstring>

namespace cudasim {

namespace {

// Atomics never clash with each other, nor with a volatile read, which is how a flag is polled.
bool may_overlap(Kind a, Kind b) {
    return (is_atomic(a) && (is_atomic(b) || b == Kind::VolatileRead)) ||
           (is_atomic(b) && a == Kind::VolatileRead);
}

[[gnu::noinline]] void compare(const Block &block, const Region &region, const Access &access,
                               const Stamp &earlier) {
    if (!is_reported(access.site, earlier.site) &&
        !ordering::is_ordered_by_warp_or_fence(earlier, block.current, access.address)) {
        judge_conflict(block, region, access, earlier);
    }
}

void record_read(Cell &cell, int thread, const Access &access, bool shared) {
    bool first_is_spent = ordering::is_plainly_ordered(cell.reads[0], thread, shared);
    cell.reads[first_is_spent ? 0 : 1] = {ticks.now, access.site, (uint16_t)thread, access.kind};
}

[[gnu::always_inline]] inline void check_cell(const Block &block, const Region &region,
                                              const Access &access, Cell &cell) {
    int thread = block.current;
    bool shared = region.space == Space::Shared;
    if (!ordering::is_plainly_ordered(cell.write, thread, shared) &&
        !may_overlap(access.kind, cell.write.kind)) {
        compare(block, region, access, cell.write);
    }
    if (is_read(access.kind)) {
        record_read(cell, thread, access, shared);
        return;
    }
    for (const Stamp &read : cell.reads) {
        if (!ordering::is_plainly_ordered(read, thread, shared) &&
            !may_overlap(access.kind, read.kind)) {
            compare(block, region, access, read);
        }
    }
    // Other atomics will not clash with this one, but they still clash with a plain store before
    // it.
    if (is_atomic(access.kind) && !is_atomic(cell.write.kind) &&
        cell.write.tick >= ticks.launch_began) {
        cell.reads[1] = cell.write;
    }
    cell.write = {ticks.now, access.site, (uint16_t)thread, access.kind};
}

// Returns the access as it should be recorded. After a fence, a store to a flag or to a lock
// signals as an atomic would.
[[gnu::noinline]] Access signal_through(int thread, Access access, const Cell &cell) {
    bool is_store = access.kind == Kind::Write || access.kind == Kind::VolatileWrite;
    if (is_store && ordering::has_fenced(thread) &&
        (access.kind == Kind::VolatileWrite ||
         (cell.write.tick >= ticks.launch_began && is_atomic(cell.write.kind)))) {
        access.kind = Kind::AtomicWrite;
    }
    if (is_atomic(access.kind) || access.kind == Kind::VolatileRead) {
        ordering::learn(thread, access.address);
    }
    if (is_atomic(access.kind)) {
        ordering::publish(thread, access.address);
    }
    return access;
}

// A struct's padding is never written, so a read counts as unwritten only if all of it is.
bool any_written(const uint8_t *flags, size_t bytes) {
    return flags[0] != 0 || memchr(flags, 1, bytes) != nullptr;
}

[[gnu::noinline]] void check_any_access(Block &block, Region &region, Access access) {
    if (has_unsettled_store && !is_read(access.kind)) {
        settle_store();
    }
    Shadow &shadow = region.shadow ? *region.shadow : shadow_of(region);
    size_t start = access.address - region.start;
    size_t end = start + access.bytes;
    bool splits_words = (start | end) % 4 != 0;
    bool written_in_block = false;
    for (size_t offset = start; offset < end;) {
        ShadowPage &page = shadow.pages[offset / ShadowPage::BYTES];
        if (page.cells.empty() || splits_words) {
            page.prepare(splits_words);
        }
        Cell &cell = page.cells[offset % ShadowPage::BYTES >> page.shift];
        if (ticks.any_fence && offset == start && access.kind != Kind::Read) {
            access = signal_through(block.current, access, cell);
        }
        written_in_block |= cell.write.tick >= ticks.block_began;
        check_cell(block, region, access, cell);
        offset += (size_t)1 << page.shift;
    }

    bool is_written = region.space != Space::Shared || written_in_block;
    if (shadow.written) {
        is_written = any_written(&shadow.written[start], access.bytes);
        if (!is_read(access.kind)) {
            memset(&shadow.written[start], 1, access.bytes);
        }
    }
    if (!is_written && (is_read(access.kind) || access.kind == Kind::Atomic)) {
        note_unwritten_read(block, region, access);
    }
}

} // namespace

// Most accesses read one word of shared memory that was written before the last barrier. Nothing
// can be wrong with those, so they are only recorded.
void check_races(Block &block, Region &region, const Access &access) {
    size_t offset = access.address - region.start;
    if (access.kind == Kind::Read && access.bytes == 4 && offset % 4 == 0 &&
        region.space == Space::Shared && region.shadow) {
        ShadowPage &page = region.shadow->pages[offset / ShadowPage::BYTES];
        if (page.shift == 2 && !page.cells.empty()) {
            Cell &cell = page.cells[offset % ShadowPage::BYTES / 4];
            if (cell.write.tick >= ticks.block_began && cell.write.tick < ticks.barrier_opened) {
                record_read(cell, block.current, access, true);
                return;
            }
        }
    }
    check_any_access(block, region, access);
}

} // namespace cudasim
