// Scenes with no GPU. It works as ../../cpu/cpu.c does, with a set of columns for each field.
#include <stdlib.h>

#include "../../cpu/tasks.h"
#include "common/cli/fail.h"
#include "step.h"

static void sort_if_due(SceneCpu *cpu, PhaseTimer *timer) {
    end_phase(timer, "substep");
    if (atomic_fetch_and(&cpu->events, ~NEAR_MARGIN) & NEAR_MARGIN) {
        for (int field = 0; field < FIELDS; field++) {
            if (cpu->fields[field].columns.count > 0) {
                sort_into_columns(&cpu->fields[field].columns);
            }
        }
        end_phase(timer, "sort");
    }
}

static void run_pass(SceneCpu *cpu, const Model *model, int step, int substeps, Worker *worker,
                     PhaseTimer *timer) {
    const Columns *columns = &cpu->fields[0].columns;
    Pass passes[FIELDS];
    bool keeps[FIELDS];
    for (int field = 0; field < FIELDS; field++) {
        passes[field] = pass_at(model, field, step, substeps);
        keeps[field] = keeps_momentum(model, field, step, substeps);
    }
    for (begin_stage(worker, 1); claim_task(worker);) {
        sort_if_due(cpu, timer);
    }
    for (int colour = 0; colour < 4; colour++) {
        for (begin_stage(worker, columns_per_colour(columns)); claim_task(worker);) {
            int column = column_of_colour(columns, colour, worker->task);
            for (Field field = 0; field < FIELDS && column >= 0; field++) {
                int events = 0;
                if (cpu->fields[field].columns.count > 0) {
                    events = step_scene_column(cpu, model, field, column, passes[field]);
                }
                if (events != 0) {
                    atomic_fetch_or(&cpu->events, events);
                }
            }
        }
    }
    if (step < substeps) {
        for (begin_stage(worker, columns->side * columns->side); claim_task(worker);) {
            update_scene_nodes(cpu, model, keeps, worker->task);
        }
    }
}

// Takes in the particles that are new since the last frame.
static void admit(SceneCpu *cpu, const Model *model) {
    for (; cpu->count < model->count; cpu->count++) {
        const Particle *particle = &cpu->particles[cpu->count];
        add_to_columns(&cpu->fields[field_of(model, particle->body)].columns, particle, cpu->count);
        cpu->events |= NEAR_MARGIN;
    }
}

static void advance(void *state, const Model *model, int substeps, PhaseTimer *timer) {
    admit(state, model);
    Tasks tasks = {0, 0};
#pragma omp parallel
    {
        Worker worker = {&tasks};
        for (int step = 0; step <= substeps && substeps > 0; step++) {
            Model now = model_at(model, step);
            run_pass(state, &now, step, substeps, &worker, timer);
        }
    }
    end_phase(timer, "substep");
}

static size_t grid_size(const Model *model) {
    return model->n * padded_layout(model->n).x_stride;
}

static size_t bytes_needed(const Model *model) {
    size_t bytes = capacity(model) * sizeof(Particle);
    for (int field = 0; field < FIELDS; field++) {
        if (has_field(model, field)) {
            bytes += columns_bytes(model->n, capacity(model)) +
                     (LAYERS + 1) * grid_size(model) * sizeof(Float4);
        }
    }
    return bytes;
}

static Float4 *grid_if(bool is_needed, const Model *model) {
    return is_needed ? host_alloc(grid_size(model), sizeof(Float4)) : NULL;
}

static void *create(const Model *model, const Particle *start) {
    SceneCpu *cpu = host_alloc(1, sizeof *cpu);
    cpu->particles = host_alloc(capacity(model), sizeof(Particle));
    copy_particles(cpu->particles, start, capacity(model));
    cpu->layout = padded_layout(model->n);
    for (int field = 0; field < FIELDS; field++) {
        CpuField *f = &cpu->fields[field];
        f->columns = create_columns(model->n, has_field(model, field) ? capacity(model) : 1);
        for (int layer = 0; layer < LAYERS; layer++) {
            f->sums[layer] = grid_if(needs_layer(model, field, layer), model);
        }
        f->velocities = grid_if(has_field(model, field), model);
    }
    return cpu;
}

static void read_particles(void *state, const Model *model, Particle *out) {
    copy_particles(out, ((SceneCpu *)state)->particles, model->count);
}

static bool diverged(void *state) {
    return (((SceneCpu *)state)->events & RAN_AWAY) != 0;
}

static void destroy(void *state) {
    SceneCpu *cpu = state;
    for (CpuField *f = cpu->fields; f < cpu->fields + FIELDS; f++) {
        destroy_columns(&f->columns);
        for (int layer = 0; layer < LAYERS; layer++) {
            free(f->sums[layer]);
        }
        free(f->velocities);
    }
    free(cpu->particles);
    free(cpu);
}

const Solver scene_cpu_solver = {
    .name = "cpu",
    .on_host = true,
    .bytes_needed = bytes_needed,
    .create = create,
    .advance = advance,
    .read = read_particles,
    .diverged = diverged,
    .destroy = destroy,
};
