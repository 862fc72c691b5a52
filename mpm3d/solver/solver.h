// The solver for scene files: several materials, obstacles and emitters. It is one model, which
// model/ has in float for the GPU and the CPU, and reference/ has again in double.
//
// It differs from the lesson's in four ways:
//   - Water, sand and other solids have a velocity field each, so water can slide (model/nodes.h).
//   - Water and sand leave their momentum on the grid for several substeps (model/remap.h).
//   - Water holds no tension, and keeps its true volume (model/liquid.h).
//   - Jelly and snow meet walls and obstacles at their particles (model/contact.h).
#pragma once

#include "../mpm.h"

#ifdef __cplusplus
extern "C" {
#endif

extern const Solver scene_reference_solver;
extern const Solver scene_cpu_solver;
extern const Solver scene_gpu_solver;

typedef enum { LIQUIDS, GRAINS, SOLIDS, FIELDS } Field;

MODEL_FUNCTION Field field_of(const Model *model, int body) {
    MaterialKind kind = model->materials[body].kind;
    return kind == WATER ? LIQUIDS : (kind == SAND ? GRAINS : SOLIDS);
}

// A field that flows remaps seldom, and meets the boundaries at the nodes.
MODEL_FUNCTION bool flows(int field) {
    return field != SOLIDS;
}

static inline bool has_field(const Model *model, int field) {
    bool found = false;
    for (int body = 0; body < model->body_count; body++) {
        found |= (int)field_of(model, body) == field;
    }
    return found;
}

// motion.c
Model model_at(const Model *model, int substep); // with the obstacles moved on to clock + substep
Obstacle obstacle_after(Obstacle obstacle, double substeps);
Mat3 rotation(Vec3 axis, double radians); // the axis has length 1

#ifdef __cplusplus
}
#endif
