// What the material does to each obstacle. The solver books every impulse in a ledger.
#pragma once

#include "common/report/report.h"
#include "simulation.h"

// Sums over the frames so far, in newtons and in newton metres about each obstacle's centre.
typedef struct {
    double forces[MAX_OBSTACLES][3];
    double torques[MAX_OBSTACLES][3];
    int frames;
} Loads;

// One moment's force is noisy, so the run's last tenth of a second is averaged.
bool weighs_frame(const Config *config, int frame);

// Adds those of the frame that has just run, with open_ledger() before it.
void add_loads(Loads *loads, const Simulation *simulation);

void report_loads(Row *row, const Loads *loads, int obstacle_count);
