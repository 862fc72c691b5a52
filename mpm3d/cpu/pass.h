// The cpu rung keeps whole particles between frames, and fuses G2P with P2G within one.
#pragma once

// A frame opens with P2G alone and closes with G2P alone. In between, each G2P runs straight into
// the next P2G.
typedef enum { OPEN_FRAME, MID_FRAME, CLOSE_FRAME } Pass;

// A frame has one pass more than it has substeps.
static inline Pass pass_at(int step, int substeps) {
    return step == 0 ? OPEN_FRAME : (step < substeps ? MID_FRAME : CLOSE_FRAME);
}
