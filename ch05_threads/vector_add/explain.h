// What a small problem lets us print in full.
#pragma once

#include "vector_add.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { MOST_EXPLAINED = 512, MOST_SUMS_PRINTED = 32 };

// A line for each thread that has work: "block 1, thread 0: 4 12".
void explain_grid(Grid grid, size_t n);

// A line for each element, from vectors in host memory: "-9 + 81 = 72".
void print_sums(Vectors vectors);

#ifdef __cplusplus
}
#endif
