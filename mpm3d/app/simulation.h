// One rung running one scene. It hides whether the rung lives on the host or on the device.
#pragma once

#include <cuda_runtime.h>

#include "../render/render.h"
#include "config.h"

// Allocated once by main, and used by every rung in turn.
typedef struct {
    Particle *start;     // host
    Particle *on_host;   // a rung's particles, as last fetched
    Particle *on_device; // the same, for the renderer and the export
    Renderer *renderer;
    Pixel *device_pixels;
    Pixel *pixels;
    Surface *device_samples[MAX_OBSTACLES]; // of those that are meshes
} Buffers;

typedef struct {
    const Solver *solver;
    void *state; // NULL for as long as there are no particles
    const Setup *setup;
    Model model;
    int frame;
    const Buffers *buffers;
    cudaEvent_t began, ended;
} Simulation;

Simulation start_simulation(const Solver *solver, const Setup *setup, const Buffers *buffers);
void end_simulation(Simulation *simulation);

// Advances one frame, and returns the microseconds that a substep took.
double step_frame(Simulation *simulation);
// The same with a phase timer, or NULL. It neither pours nor waits.
void advance_frame(Simulation *simulation, PhaseTimer *timer);
bool has_diverged(const Simulation *simulation);

// From now on, the solver books the obstacles' impulses. It must not be changed for another.
void open_ledger(Simulation *simulation);
// Copies them to the host, and leaves zeros.
void take_ledger(const Simulation *simulation, Ledger *out);

// Carries on with another rung, from where this one has got to.
void change_solver(Simulation *simulation, const Solver *solver);

const Particle *particles_on_device(const Simulation *simulation);
const Particle *particles_on_host(const Simulation *simulation);
// On the device. Any that the rung has lost is NaN, with a body of -1.
const Particle *particles_to_judge(const Simulation *simulation);

// With the obstacles where they are now, and their meshes in the device's memory.
Model model_on_device(const Simulation *simulation);

// Into buffers->device_pixels; and from there into buffers->pixels.
void draw_simulation(const Simulation *simulation, const Look *look);
const Pixel *fetch_picture(const Simulation *simulation, Size size);
