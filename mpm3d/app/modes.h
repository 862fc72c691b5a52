// The two ways to run.
#pragma once

#include "simulation.h"

// Runs each chosen rung from the same start, judges it by the first, and reports it. The last is
// also filmed and exported.
void run_ladder(const Job *job, const Buffers *buffers);

void show_window(const Job *job, const Buffers *buffers);
