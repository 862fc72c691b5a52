// From addresses of code to lines of the user's source.
#pragma once

#include <cudasim/variables.h>

#include <cstdint>
#include <string>

// The linker marks both ends of the program's code.
extern "C" const char __executable_start[];
extern "C" const char etext[];

namespace cudasim {

// A call stack. Taking one is cheap; finding its lines is not, and is left until they are needed.
struct Trace {
    static constexpr int DEPTH = 16;
    uintptr_t calls[DEPTH];
    int count;
};

Trace take_trace();

// The user's own line. Its file is null for code of ours, of a library, or written by the compiler.
Place place_of(uintptr_t code);
Place place_of(const Trace &trace);

// "file.cu:12"
std::string describe(Place place);
std::string file_name(Place place);

// Empty if the file cannot be read from here.
std::string source_line(Place place);

} // namespace cudasim
