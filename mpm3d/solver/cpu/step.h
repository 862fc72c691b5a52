// The work of the scenes' cpu rung on one column, which one thread does alone.
#pragma once

#include <stdatomic.h>

#include "../../cpu/columns.h"
#include "../model/nodes.h"
#include "../model/remap.h"

// Whatever the scene does not need is NULL.
typedef struct {
    Columns columns;
    Float4 *sums[LAYERS]; // all zero before a remap
    Float4 *velocities;   // and the fill; stale where no particle is near
} CpuField;

typedef struct {
    Particle *particles; // in the original order. Within a frame, x and J are out of date
    int count;           // of those that are in the columns
    CpuField fields[FIELDS];
    GridLayout layout;
    atomic_int events; // NEAR_MARGIN since the last sort, and RAN_AWAY ever
} SceneCpu;

// Returns NEAR_MARGIN and RAN_AWAY, if they happened to any particle.
int step_scene_column(const SceneCpu *cpu, const Model *model, Field field, int column, Pass pass);

// `keeps` has keeps_momentum() for each field.
void update_scene_nodes(const SceneCpu *cpu, const Model *model, const bool keeps[FIELDS],
                        int column);
