#include "explain.h"

#include "common/report.h"

#include <stdio.h>

// Every rung deals the elements out like cards, `width` at a time, round all the grid's threads.
static long long owner_of(size_t element, Grid grid) {
    return (long long)element / grid.width % (grid.blocks * grid.threads);
}

void explain_grid(Grid grid, size_t n) {
    long long threads = grid.blocks * grid.threads;
    long long busy = 0;
    for (; busy < threads && busy * grid.width < (long long)n; busy++) {
        char elements[MOST_EXPLAINED * sizeof " 511"] = "";
        size_t used = 0;
        for (size_t i = 0; i < n; i++) {
            if (owner_of(i, grid) == busy) {
                used += (size_t)snprintf(elements + used, sizeof elements - used, " %zu", i);
            }
        }
        report_note("  block %lld, thread %lld:%s", busy / grid.threads, busy % grid.threads,
                    elements);
    }
    if (busy < threads) {
        report_note("  threads with no element: %lld", threads - busy);
    }
}

void print_sums(Vectors vectors) {
    for (size_t i = 0; i < vectors.n; i++) {
        report_note("%g + %g = %g", vectors.a[i], vectors.b[i], vectors.c[i]);
    }
}
