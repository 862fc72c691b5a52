#include "simulation.h"

#include <stdlib.h>
#include <string.h>

#include "../solver/ledger.h"
#include "common/cli/fail.h"
#include "common/cuda_check.h"
#include "common/device/device.h"
#include "common/report/progress.h"

static size_t particle_bytes(const Simulation *simulation) {
    return simulation->model.count * sizeof(Particle);
}

// The model, with its meshes in the host's memory or in the device's.
static Model model_for(const Simulation *simulation, bool on_host) {
    Model model = simulation->model;
    for (int o = 0; o < model.obstacle_count && !on_host; o++) {
        model.obstacles[o].shape.lattice.samples = simulation->buffers->device_samples[o];
    }
    return model;
}

static Model solvers_model(const Simulation *simulation) {
    return model_for(simulation, simulation->solver->on_host);
}

// A kernel is loaded at its first launch, which takes longer than many frames do.
static void warm_up(const Simulation *simulation) {
    const Solver *solver = simulation->solver;
    Model few = solvers_model(simulation);
    few.count = capacity(&few) < 256 ? (int)capacity(&few) : 256;
    few.waiting = 0;
    void *state = solver->create(&few, simulation->buffers->start);
    solver->advance(state, &few, few.substeps, NULL);
    CUDA_CHECK(cudaDeviceSynchronize());
    solver->destroy(state);
}

static void create_state(Simulation *simulation, const Particle *particles) {
    Model model = solvers_model(simulation);
    simulation->state = model.count > 0 ? simulation->solver->create(&model, particles) : NULL;
}

static void destroy_state(Simulation *simulation) {
    if (simulation->state != NULL) {
        simulation->solver->destroy(simulation->state);
    }
}

Simulation start_simulation(const Solver *solver, const Setup *setup, const Buffers *buffers) {
    Simulation simulation = {};
    simulation.solver = solver;
    simulation.setup = setup;
    simulation.model = setup->model;
    simulation.buffers = buffers;
    if (device.is_gpu && !solver->on_host) {
        warm_up(&simulation);
    }
    create_state(&simulation, buffers->start);
    CUDA_CHECK(cudaEventCreate(&simulation.began));
    CUDA_CHECK(cudaEventCreate(&simulation.ended));
    return simulation;
}

void open_ledger(Simulation *simulation) {
    Ledger **ledger = &simulation->model.ledger;
    if (*ledger != NULL) {
        return;
    }
    if (simulation->solver->on_host) {
        *ledger = (Ledger *)host_alloc(1, sizeof(Ledger));
    } else {
        CUDA_CHECK(cudaMalloc(ledger, sizeof(Ledger)));
        CUDA_CHECK(cudaMemset(*ledger, 0, sizeof(Ledger)));
    }
}

void take_ledger(const Simulation *simulation, Ledger *out) {
    Ledger *ledger = simulation->model.ledger;
    if (simulation->solver->on_host) {
        *out = *ledger;
        memset(ledger, 0, sizeof(Ledger));
    } else {
        CUDA_CHECK(cudaMemcpy(out, ledger, sizeof(Ledger), cudaMemcpyDeviceToHost));
        CUDA_CHECK(cudaMemset(ledger, 0, sizeof(Ledger)));
    }
}

void end_simulation(Simulation *simulation) {
    destroy_state(simulation);
    if (simulation->solver->on_host) {
        free(simulation->model.ledger);
    } else {
        CUDA_CHECK(cudaFree(simulation->model.ledger));
    }
    CUDA_CHECK(cudaEventDestroy(simulation->began));
    CUDA_CHECK(cudaEventDestroy(simulation->ended));
}

static void pour(Simulation *simulation) {
    Model *model = &simulation->model;
    int count = particles_by(simulation->setup, ++simulation->frame);
    model->waiting -= count - model->count;
    model->count = count;
    if (simulation->state == NULL) {
        create_state(simulation, simulation->buffers->start);
    }
}

void advance_frame(Simulation *simulation, PhaseTimer *timer) {
    if (simulation->state != NULL) {
        Model model = solvers_model(simulation);
        simulation->solver->advance(simulation->state, &model, model.substeps, timer);
    }
    simulation->model.clock += simulation->model.substeps;
}

double step_frame(Simulation *simulation) {
    int substeps = simulation->model.substeps;
    pour(simulation);
    if (simulation->solver->on_host) {
        double began = wall_seconds();
        advance_frame(simulation, NULL);
        return 1e6 * (wall_seconds() - began) / substeps;
    }
    float milliseconds = 0;
    CUDA_CHECK(cudaEventRecord(simulation->began));
    advance_frame(simulation, NULL);
    CUDA_CHECK(cudaEventRecord(simulation->ended));
    CUDA_CHECK(cudaEventSynchronize(simulation->ended));
    CUDA_CHECK(cudaEventElapsedTime(&milliseconds, simulation->began, simulation->ended));
    return 1e3 * milliseconds / substeps;
}

bool has_diverged(const Simulation *simulation) {
    return simulation->state != NULL && simulation->solver->diverged(simulation->state);
}

void change_solver(Simulation *simulation, const Solver *solver) {
    const Buffers *buffers = simulation->buffers;
    const Model *model = &simulation->model;
    particles_on_host(simulation);
    memcpy(buffers->on_host + model->count, buffers->start + model->count,
           model->waiting * sizeof(Particle));
    destroy_state(simulation);
    simulation->solver = solver;
    create_state(simulation, buffers->on_host);
}

// Reads the particles into the rung's own kind of memory, and copies them across only if need be.
static const Particle *fetch(const Simulation *simulation, bool to_host, bool poisons) {
    const Buffers *buffers = simulation->buffers;
    bool from_host = simulation->solver->on_host;
    Particle *from = from_host ? buffers->on_host : buffers->on_device;
    Particle *to = to_host ? buffers->on_host : buffers->on_device;
    if (simulation->state == NULL) {
        return to;
    }
    if (poisons && !from_host) { // so that a lost one shows
        device_poison(from, particle_bytes(simulation));
    }
    Model model = solvers_model(simulation);
    simulation->solver->read(simulation->state, &model, from);
    if (to != from) {
        CUDA_CHECK(cudaMemcpy(to, from, particle_bytes(simulation),
                              to_host ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice));
    }
    return to;
}

const Particle *particles_on_device(const Simulation *simulation) {
    return fetch(simulation, false, false);
}

const Particle *particles_on_host(const Simulation *simulation) {
    return fetch(simulation, true, true);
}

const Particle *particles_to_judge(const Simulation *simulation) {
    return fetch(simulation, false, true);
}

Model model_on_device(const Simulation *simulation) {
    Model model = model_for(simulation, false);
    return model_at(&model, 0);
}

void draw_simulation(const Simulation *simulation, const Look *look) {
    const Buffers *buffers = simulation->buffers;
    Model now = model_on_device(simulation);
    draw(buffers->renderer, &now, look, particles_on_device(simulation), buffers->device_pixels);
}

const Pixel *fetch_picture(const Simulation *simulation, Size size) {
    const Buffers *buffers = simulation->buffers;
    CUDA_CHECK(cudaMemcpy(buffers->pixels, buffers->device_pixels,
                          pixel_count(size) * sizeof(Pixel), cudaMemcpyDeviceToHost));
    return buffers->pixels;
}
