// What the command line asks for, and the input vectors that follow from it.
#pragma once

#include "vector_add.h"

#include "common/lesson.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { BOOK_DATA, ONES_DATA, RANDOM_DATA };
enum { DEVICE_MEMORY, MANAGED_MEMORY, PREFETCHED_MEMORY };

typedef struct {
    long long n;
    Grid grid;
    int data, memory;
    bool explain;
    uint64_t seed;
} Settings;

// Starts the lesson with these rungs, and names the problem in the report.
Settings settings_read(RungTable rungs, int argc, char **argv);

void fill_inputs(Vectors vectors, const Settings *settings);

#ifdef __cplusplus
}
#endif
