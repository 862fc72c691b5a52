// Puts races and reads of unwritten memory into words.
#include "races.h"

#include "ordering.h"
#include "sim/runtime/findings.h"
#include "sim/runtime/text.h"

#include <algorithm>
#include <cstring>
#include <set>

namespace cudasim {

bool has_unsettled_store;

namespace {

struct Conflict {
    const Block *block;
    const Region *region;
    Access access;
    Stamp earlier;
};

// All of these last for one launch.
struct Ledger {
    std::set<std::pair<Site, Site>> reported, warned;
    std::set<Site> racing, unwritten_sites;
    std::vector<std::pair<Site, Finding>> unwritten;
    Conflict store;
    std::string value_before_store;
} &ledger = *new Ledger();

const char *usual_fix(const Conflict &conflict) {
    if (conflict.earlier.tick < ticks.block_began) {
        return "no barrier spans blocks. Give each thread its own element, use an atomic, or split "
               "the kernel in two; a lock or a flag needs __threadfence() before it is released.";
    }
    if (!is_read(conflict.access.kind) && !is_read(conflict.earlier.kind)) {
        return "give each thread its own element, use an atomic, or put __syncthreads() between.";
    }
    if (conflict.region->space != Space::Shared) {
        return "put __syncthreads() between the two, or use an atomic; a lock or a flag needs "
               "__threadfence() before it is released.";
    }
    if (conflict.earlier.thread / WARP_SIZE == conflict.block->current / WARP_SIZE) {
        return "put __syncthreads() between the two, or use an atomic. Lanes of one warp do not "
               "run in lockstep either: between them, __syncwarp() is enough.";
    }
    return "put __syncthreads() between the two accesses, or use an atomic.";
}

Finding put_in_words(const Conflict &conflict, const char *kind, const char *headline,
                     const char *fix) {
    const Stamp &earlier = conflict.earlier;
    Place other = place_of_site(earlier.site);
    std::string who =
        describe_thread(*conflict.block, earlier.thread, ordering::block_at(earlier.tick));
    return {kind,
            format("%s in %s memory", headline, memory_name(conflict.region->space)),
            place_of_site(conflict.access.site),
            {describe_access(*conflict.block, *conflict.region, conflict.access) + ",",
             format("and %s %s them at %s, with nothing to order the two.", who.c_str(),
                    verb(earlier.kind), describe(other).c_str())},
            fix,
            other};
}

void report_race(const Conflict &conflict) {
    ledger.reported.insert(std::minmax(conflict.access.site, conflict.earlier.site));
    ledger.racing.insert({conflict.access.site, conflict.earlier.site});
    report_fault(put_in_words(conflict, "race", "race", usual_fix(conflict)));
}

void warn(const Conflict &conflict, const char *kind, const char *headline, const char *fix) {
    if (ledger.warned.insert(std::minmax(conflict.access.site, conflict.earlier.site)).second) {
        report_warning(put_in_words(conflict, kind, headline, fix));
    }
}

bool is_volatile(Kind kind) {
    return kind == Kind::VolatileRead || kind == Kind::VolatileWrite;
}

} // namespace

bool is_reported(Site first, Site second) {
    return !ledger.reported.empty() && ledger.reported.count(std::minmax(first, second)) > 0;
}

void judge_conflict(const Block &block, const Region &region, const Access &access,
                    const Stamp &earlier) {
    Conflict conflict = {&block, &region, access, earlier};
    bool has_read = is_read(access.kind) || is_read(earlier.kind);
    bool has_atomic = is_atomic(access.kind) || is_atomic(earlier.kind);
    if (has_read && has_atomic) {
        warn(conflict, "stale_read", "plain read beside an atomic",
             "none if an old value will do; otherwise read after a barrier or in a later kernel.");
    } else if (is_volatile(access.kind) && is_volatile(earlier.kind) &&
               region.space != Space::Shared) {
        warn(conflict, "volatile_flag", "volatile flag with no fence",
             "if the flag announces other data, put __threadfence() before setting it.");
    } else if (has_read || has_atomic) {
        report_race(conflict);
    } else if (!has_unsettled_store) {
        has_unsettled_store = true;
        ledger.store = conflict;
        ledger.value_before_store.assign((const char *)access.address, access.bytes);
    }
}

void settle_store() {
    if (!has_unsettled_store) {
        return;
    }
    has_unsettled_store = false;
    const Access &access = ledger.store.access;
    if (memcmp((const void *)access.address, ledger.value_before_store.data(), access.bytes) != 0) {
        report_race(ledger.store);
    } else {
        warn(ledger.store, "equal_stores", "several threads store the same value",
             "none if the values are always equal, as with `changed = 1`.");
    }
}

// A missing barrier first looks like this, so it waits to see whether a race explains it.
void note_unwritten_read(const Block &block, const Region &region, const Access &access) {
    if (!ledger.unwritten_sites.insert(access.site).second) {
        return;
    }
    bool shared = region.space == Space::Shared;
    Finding finding = {
        "uninitialised",
        format("uninitialised %s memory", memory_name(region.space)),
        place_of_site(access.site),
        {describe_access(block, region, access) + ",",
         shared ? "which no thread of this block has written." : "which nothing has written."},
        shared ? "shared memory does not start as zero: write it, then __syncthreads(), then read."
               : "cudaMalloc does not clear memory: fill it with cudaMemcpy or cudaMemset."};
    ledger.unwritten.emplace_back(access.site, finding);
}

void end_conflicts() {
    for (const auto &[site, finding] : ledger.unwritten) {
        if (ledger.racing.count(site) == 0) {
            report_fault(finding);
        }
    }
    ledger = {};
}

} // namespace cudasim
