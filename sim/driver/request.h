// What the command line asks of cudasim.
#pragma once

#include "support.h"

#include <stdbool.h>

typedef struct {
    bool sanitize, profile;
    bool compile_only, rewrite_only;
    const char *output, *report;
    double timeout_seconds;
    Words files;
    Words preprocessor_flags, compiler_flags, linker_flags;
    Words program_arguments;
} Request;

extern const char cudasim_version[];

// Answers --help and --version, and exits with 2 on a mistake.
Request read_request(int argc, char **argv);

bool has_ending(const char *path, const char *ending);
