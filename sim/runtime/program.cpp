// What happens before main() and after it.
#include "findings.h"
#include "regions.h"
#include "signals.h"

#include <unistd.h>

using namespace cudasim;

// The driver links a program with settings of its own, which replace these.
[[gnu::weak]] CudasimSettings cudasim_settings = {};

void cudasim_enable_checks(int sanitize, int profile) {
    cudasim_settings.sanitize = sanitize;
    cudasim_settings.profile = profile;
}

static void report_leaks() {
    for (const Region *region : live_allocations()) {
        report_warning({"leak",
                        "leak",
                        place_of(region->allocated),
                        {"Nothing frees " + describe(*region) + "."},
                        "call cudaFree, or cudaFreeHost for pinned memory."});
    }
}

static void at_exit(int status, void *) {
    // A program that gives up need not tidy up.
    if (cudasim_settings.sanitize && status == 0) {
        report_leaks();
    }
    if (finish_reporting(std::to_string(status & 0xff).c_str()) > 0) {
        _exit(1);
    }
}

// The runtime is linked first, so this runs before the program's own constructors, and at_exit()
// after its destructors.
[[gnu::constructor]] static void at_start() {
    on_exit(at_exit, nullptr);
    watch_program(cudasim_settings.timeout_seconds);
}
