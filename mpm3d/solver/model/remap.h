// Each trip from the grid to the particles and back smooths the velocity. That acts as a viscosity,
// which would choke a hole a few cells wide. But a substep is short because sound is fast, and in
// that time the material itself hardly moves.
//
// So water and sand leave their momentum on the grid for several substeps. Meanwhile the particles
// stay in place, and only update their stress and scatter its force. Then they move the whole way
// at once, and make the grid anew: a remap, as in arbitrary Lagrangian-Eulerian methods.
#pragma once

#include "../solver.h"

enum { MAX_REMAP_INTERVAL = 7 };

#define USUAL_MOVE 0.42f // cells at a remap, at the speed of the fastest fall

// What a field's particles do between two grid updates. Between frames they hold everything.
typedef enum {
    OPEN_FRAME, // P2G
    IN_PLACE,   // G2P, and a P2G of the forces alone
    REMAP,      // G2P, the move, and P2G
    CLOSE_FRAME // G2P and the move
} PassKind;

typedef struct {
    PassKind kind;
    int elapsed; // substeps since the particles last moved
} Pass;

// Jelly and snow remap in every substep, because they meet the boundaries at their particles.
static inline int remap_interval(const Model *model, int field, int substeps) {
    int longest = (int)clamp(USUAL_MOVE / model->max_speed, 1, MAX_REMAP_INTERVAL);
    int remaps = 1 + (substeps - 1) / longest;
    return flows(field) ? 1 + (substeps - 1) / remaps : 1;
}

// A frame has one pass more than it has substeps.
static inline Pass pass_at(const Model *model, int field, int step, int substeps) {
    int interval = remap_interval(model, field, substeps);
    Pass pass = {OPEN_FRAME, 0};
    if (step > 0) {
        pass.elapsed = 1 + (step - 1) % interval;
        pass.kind = step == substeps ? CLOSE_FRAME : (pass.elapsed == interval ? REMAP : IN_PLACE);
    }
    return pass;
}

// Whether the grid update that follows this pass leaves the field's momentum on the grid.
static inline bool keeps_momentum(const Model *model, int field, int step, int substeps) {
    return pass_at(model, field, step + 1, substeps).kind == IN_PLACE;
}
