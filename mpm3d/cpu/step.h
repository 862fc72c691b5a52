// The work of the cpu rung on one column, which one thread does alone.
#pragma once

#include <stdatomic.h>

#include "columns.h"
#include "pass.h"

typedef struct {
    Particle *particles; // in the original order. Out of date within a frame
    Columns columns;
    GridLayout layout;
    Float4 *sums;       // momentum and mass; all zero again after the grid update
    Float4 *velocities; // stale where no particle is near
    atomic_int events;  // NEAR_MARGIN since the last sort, and RAN_AWAY ever
} CpuState;

// Returns NEAR_MARGIN and RAN_AWAY, if they happened to any particle.
int step_column(const CpuState *cpu, const Model *model, int column, Pass pass);

void update_column_nodes(const CpuState *cpu, const Model *model, int column);
