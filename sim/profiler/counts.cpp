// Adds requests up by line, and prints the table.
#include "profiler.h"

#include "sim/runtime/text.h"

#include <map>

namespace cudasim::profiler {

namespace {

struct Sums {
    double requests, lanes, cost, collisions;
};

// By kernel, instruction, space and kind while counting; by kernel, file and line when printing.
auto &by_site = *new std::map<std::tuple<const char *, Site, Space, Kind>, Sums>;
using Line = std::tuple<std::string, std::string, int, std::string, std::string>;

const char *access_name(Kind kind) {
    if (is_atomic(kind)) {
        return "atomic";
    }
    return is_read(kind) ? "load" : "store";
}

const char *cost_name(const std::string &space) {
    if (space == "shared") {
        return "passes";
    }
    return space == "constant" ? "addresses" : "sectors";
}

std::map<Line, Sums> sum_by_line() {
    std::map<Line, Sums> lines;
    for (const auto &[key, sums] : by_site) {
        auto [kernel, site, space, kind] = key;
        Place place = place_of_site(site);
        Sums &total =
            lines[{kernel, file_name(place), place.line, memory_name(space), access_name(kind)}];
        total.requests += sums.requests;
        total.lanes += sums.lanes;
        total.cost += sums.cost;
        total.collisions += sums.collisions;
    }
    return lines;
}

} // namespace

void add_request(const char *kernel, const Request &request) {
    Sums &sums = by_site[{kernel, request.site, request.space, request.kind}];
    int lanes = __builtin_popcount(request.lanes);
    sums.requests++;
    sums.lanes += lanes;
    sums.cost += cost_of(request);
    if (is_atomic(request.kind)) {
        sums.collisions += lanes - distinct_addresses(request);
    }
}

std::string take_counts() {
    std::string json;
    std::string last_kernel;
    for (const auto &[key, sums] : sum_by_line()) {
        const auto &[kernel, file, line, space, access] = key;
        if (kernel != last_kernel) {
            fprintf(stderr, "\nProfile of %s\n  %-15s %10s %6s  %-32s %s\n", kernel.c_str(),
                    "access", "requests", "lanes", "for each request", "line");
            last_kernel = kernel;
        }
        double lanes = sums.lanes / sums.requests;
        double cost = sums.cost / sums.requests;
        double collisions = sums.collisions / sums.requests;
        std::string each = format("%5.2f %s", cost, cost_name(space));
        if (access == "atomic") {
            each += format(", %.2f collisions", collisions);
        }
        fprintf(stderr, "  %-8s %-6s %10.0f %6.1f  %-32s %s:%d\n", space.c_str(), access.c_str(),
                sums.requests, lanes, each.c_str(), file.c_str(), line);
        json += format(R"(%s{"kernel": %s, "file": %s, "line": %d, "space": "%s", "access": "%s", )"
                       R"("requests": %.0f, "lanes": %g, "%s": %g, "collisions": %g})",
                       json.empty() ? "" : ", ", quoted(kernel).c_str(), quoted(file).c_str(), line,
                       space.c_str(), access.c_str(), sums.requests, lanes, cost_name(space), cost,
                       collisions);
    }
    by_site.clear();
    return "[" + json + "]";
}

} // namespace cudasim::profiler
