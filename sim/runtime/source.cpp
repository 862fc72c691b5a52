#include "source.h"

#include "text.h"

#include <backtrace.h>

#include <cstring>
#include <filesystem>
#include <fstream>

namespace cudasim {

static void ignore_error(void *, const char *, int) {}

static backtrace_state *debug_information() {
    static backtrace_state *state = backtrace_create_state(nullptr, 1, ignore_error, nullptr);
    return state;
}

static int add_call(void *data, uintptr_t code) {
    auto *trace = static_cast<Trace *>(data);
    trace->calls[trace->count++] = code;
    return trace->count == Trace::DEPTH;
}

Trace take_trace() {
    Trace trace = {};
    backtrace_simple(debug_information(), 1, add_call, ignore_error, &trace);
    return trace;
}

static bool is_library(const char *file) {
    bool is_system = strncmp(file, "/usr/include/", 13) == 0 || strncmp(file, "/usr/lib/", 9) == 0;
    return is_system || strstr(file, "cuda-ladder/include/") != nullptr;
}

// In `a[i] = b[i]` with structs, the accesses belong to that line and not to the struct's.
static bool copies_a_struct(const char *function) {
    for (const char *mark : {"aSE", "C1E", "C2E", "C4E", "operator=", "__ct"}) {
        if (function != nullptr && strstr(function, mark) != nullptr) {
            return true;
        }
    }
    return false;
}

// Called for the innermost inlined function first.
static int keep_users_line(void *data, uintptr_t, const char *file, int line,
                           const char *function) {
    if (file == nullptr || line == 0 || is_library(file) || copies_a_struct(function)) {
        return 0;
    }
    *static_cast<Place *>(data) = {file, line};
    return 1;
}

Place place_of(uintptr_t code) {
    Place place;
    // Shared libraries may come with lines of their own.
    if (code >= (uintptr_t)__executable_start && code < (uintptr_t)etext) {
        backtrace_pcinfo(debug_information(), code, keep_users_line, ignore_error, &place);
    }
    return place;
}

Place place_of(const Trace &trace) {
    Place place;
    for (int i = 0; i < trace.count && place.file == nullptr; i++) {
        place = place_of(trace.calls[i]);
    }
    return place;
}

std::string file_name(Place place) {
    if (place.file == nullptr) {
        return "(unknown file)";
    }
    return std::filesystem::path(place.file).lexically_normal();
}

std::string describe(Place place) {
    return format("%s:%d", file_name(place).c_str(), place.line);
}

std::string source_line(Place place) {
    std::ifstream file(file_name(place));
    std::string text;
    for (int line = 0; line < place.line; line++) {
        if (!std::getline(file, text)) {
            return "";
        }
    }
    return text.substr(0, text.find('\r'));
}

} // namespace cudasim
