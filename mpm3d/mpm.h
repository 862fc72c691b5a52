// The Moving Least Squares Material Point Method (Hu et al. 2018): its types, and the one
// interface that every rung implements.
//
// Particles carry the material. Each substep they scatter momentum to a grid (P2G: particle to
// grid), the grid applies gravity and walls, and they gather their new velocity from it (G2P).
//
// Everything here is in GRID UNITS: lengths in cells and times in substeps. Then dx = dt = 1, and
// both drop out of every formula. Only scene/ and the output speak of metres and seconds.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "model/algebra.h"
#include "phase_timer.h"
#include "solver/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// Aligned, so that a thread moves the lesson's 64 bytes of one with four accesses.
typedef struct __attribute__((aligned(16))) {
    Vec3 x;  // position; node (i, j, k) is at (i, j, k)
    Vec3 v;  // velocity
    float J; // volume over volume at rest; of a solid, the part that F does not hold
    Mat3 C;  // velocity gradient: APIC's affine matrix

    // For scene files. In the default scene they never change.
    int body;  // index into Model.materials
    Mat3 F;    // elastic deformation gradient; water's stays the identity
    Vec3 grip; // the static friction that holds a solid's particle to a surface
} Particle;

typedef struct Ledger Ledger; // solver/ledger.h

// Small enough to hand to a kernel by value. Between calls, `gravity`, `clock` and `ledger` may
// change, and particles may pass from `waiting` to `count`.
typedef struct {
    int n;        // nodes along each axis, 16 to 1024
    int count;    // particles
    int substeps; // in a frame
    Vec3 gravity;
    float stiffness; // of the default scene's water: its bulk modulus over its density
    float max_speed; // of the fastest possible fall; jets can be a few times faster

    // The rest is for scene files, which solver/ runs. The numbered rungs never look at it.
    bool is_scene;
    bool animated;         // an obstacle moves, or an emitter pours
    int waiting;           // particles that an emitter has yet to pour; they come after the others
    double clock;          // substeps since the start
    float particle_volume; // in cells
    float liquid_mass;     // of each particle of water; 0 if they differ
    float relaxation;      // the share of an error in water's J that is corrected in a substep
    float wall_friction;
    Ledger *ledger; // in the memory of whoever runs the model; or NULL
    int body_count;
    int obstacle_count;
    Material materials[MAX_BODIES];
    Obstacle obstacles[MAX_OBSTACLES]; // as they stand at the start
} Model;

static inline size_t capacity(const Model *model) {
    return (size_t)model->count + model->waiting;
}

// A rung. The `void *` is its state, which it may order and lay out as it likes.
typedef struct {
    const char *name;
    const char *idea; // one line, for --list
    bool on_host;     // plain C: its memory, and `out` below, are the host's

    size_t (*bytes_needed)(const Model *model);
    // `start` is in host memory, waiting particles and all. It may be the middle of another rung's
    // run, and it stays unchanged until the first `advance`.
    void *(*create)(const Model *model, const Particle *start);
    // Queues the substeps, and need not wait for them. Later work in the default stream does.
    void (*advance)(void *state, const Model *model, int substeps, PhaseTimer *timer);
    // Writes every particle, whole and in the order of `start`, to device memory.
    void (*read)(void *state, const Model *model, Particle *out);
    // Waits, then tells whether any particle has run away (see model/transfer.h) or a sum
    // overflowed.
    bool (*diverged)(void *state);
    void (*destroy)(void *state);
} Solver;

extern const Solver reference_solver; // plain C in double: the judge of all the others
extern const Solver cpu_solver;       // the fastest with no GPU

// The GPU rungs, slowest first (rungs.c).
extern const Solver *const gpu_solvers[];
extern const int gpu_solver_count;

// Deliberate mistakes, for --bug. A bug's `idea` is its explanation.
extern const Solver *const bug_solvers[];
extern const int bug_solver_count;

#ifdef __cplusplus
}
#endif
