#pragma once

#include "access.h"

namespace cudasim {

// races.cpp: checks a valid access against those before it, and records it.
void check_races(Block &block, Region &region, const Access &access);

// conflicts.cpp: decides what two unordered accesses amount to, and reports it.
struct Stamp;
void judge_conflict(const Block &block, const Region &region, const Access &access,
                    const Stamp &earlier);
bool is_reported(Site first, Site second);
void note_unwritten_read(const Block &block, const Region &region, const Access &access);

// A hook runs before its store, so a clash of two stores is judged once the value is there.
extern bool has_unsettled_store;
void settle_store();

// Reports the unwritten reads that no race explains.
void end_conflicts();

} // namespace cudasim
