// Counts what a GPU's memory system would do. A warp makes one request where its lanes run one
// instruction together, but here they run in turn, so the requests must be put together again.
#pragma once

#include "sim/sanitizer/access.h"

namespace cudasim::profiler {

// A call that a thread is in (no turns), or a loop that it has gone round.
struct Landmark {
    uintptr_t code;
    uintptr_t block; // where the thread stands in that function
    uint32_t turns;
};

// Some landmarks in a store of them.
struct Path {
    uint32_t first, count;
};

// paths.cpp. The hash is equal for threads in the same calls and the same turns of each loop. It is
// taken as late as possible, when most is known about the loops.
void begin_thread(int thread);
Path take_path(int thread, std::vector<Landmark> &store);
uint64_t hash_path(Path path, const std::vector<Landmark> &store);

// requests.cpp: gathers accesses, and groups them into requests once no more can join.
void count_access(const Block &block, const Region &region, const Access &access);
void settle_requests(const Block &block);

struct Request {
    Site site;
    Space space;
    Kind kind;
    unsigned bytes; // for each lane
    uint32_t lanes;
    uintptr_t addresses[WARP_SIZE];
};

// costs.cpp: sectors in global memory, bank passes in shared, addresses in constant.
int cost_of(const Request &request);
int distinct_addresses(const Request &request);

// counts.cpp: adds requests up by line.
void add_request(const char *kernel, const Request &request);
std::string take_counts();

} // namespace cudasim::profiler
