// How every lesson starts: it describes itself, and gets its options and an open device.
#pragma once

#include "flags.h"
#include "rungs.h"

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef struct {
    const char *name;
    const char *about;    // the opening of --help
    const char *examples; // its end: command lines, each with its line end
    RungTable rungs;
    const Flag *flags; // the lesson's own
    int flag_count;
    const char *file_usage; // "[FILE]", where the lesson reads files
    int most_files;
    bool draws;             // it takes --headless, --out and --frames
    bool bench_without_gpu; // it has a CPU rung that is worth timing
} Lesson;

typedef struct {
    bool bench;
    bool checked;        // --sanitize or --profile, which are slow: a lesson may shrink its default
    const RungInfo *bug; // NULL without --bug
    uint64_t seed;
    bool window;     // show the picture; otherwise write it to `out`
    const char *out; // --out, or NAME.png
    int frames;      // 0 without --frames
    char **files;
    int file_count;
} Options;

// Reads the command line, answers --help, --list and --version, and opens the device. That may
// replace this process with its simulator build, so call it before doing anything else.
Options lesson_start(const Lesson *lesson, int argc, char **argv);

bool flag_given(const char *name);

// Whether this rung is chosen and `work` is within its limit. Reports a skipped row if need be.
bool lesson_should_run(const RungInfo *rung, double work);

#ifdef __cplusplus
}
#endif
