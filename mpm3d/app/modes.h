// The two ways to run.
#pragma once

#include "simulation.h"

// Each chosen rung from the same start: run, judged, timed and reported. The last is also filmed
// and exported.
void run_ladder(const Job *job, const Buffers *buffers);

void show_window(const Job *job, const Buffers *buffers);
