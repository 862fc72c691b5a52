// The rung for a machine with no GPU. It takes the GPU ladder's ideas to the CPU: particles sorted
// into bins (columns.h), G2P fused with the next P2G (step.c), and wide arithmetic (rows.h).
// Columns take turns by colour, so every node's sum has one order, whatever the thread count.
#include <stdlib.h>

#include "common/fail.h"
#include "step.h"

// With power-of-two strides, a stencil's nine rows would fight over one set of the cache.
enum { PADDING = 4 };

static void step_all_columns(CpuState *cpu, const Model *model, Pass pass) {
    int side = cpu->columns.side;
    int events = 0;
#pragma omp parallel reduction(| : events)
    {
        for (int colour = 0; colour < 4; colour++) {
#pragma omp for collapse(2) schedule(dynamic)
            for (int x = colour / 2; x < side; x += 2) {
                for (int z = colour % 2; z < side; z += 2) {
                    events |= step_column(cpu, model, x * side + z, pass);
                }
            }
        }
        if (pass != CLOSE_FRAME) {
#pragma omp for schedule(dynamic, 4) nowait
            for (int column = 0; column < side * side; column++) {
                update_column_nodes(cpu, model, column);
            }
        }
    }
    cpu->diverged |= (events & RAN_AWAY) != 0;
    cpu->needs_sort = (events & NEAR_MARGIN) != 0;
}

static void advance(void *state, const Model *model, int substeps, PhaseTimer *timer) {
    CpuState *cpu = state;
    for (int step = 0; step <= substeps && substeps > 0; step++) {
        if (cpu->needs_sort) {
            sort_into_columns(&cpu->columns, model);
            end_phase(timer, "sort");
        }
        Pass pass = step == 0 ? OPEN_FRAME : (step < substeps ? MID_FRAME : CLOSE_FRAME);
        step_all_columns(cpu, model, pass);
        end_phase(timer, "step");
    }
}

static GridLayout layout_of(const Model *model) {
    size_t padded = (size_t)model->n + PADDING;
    return (GridLayout){.x_stride = padded * padded, .z_stride = padded};
}

static size_t bytes_needed(const Model *model) {
    size_t nodes = model->n * layout_of(model).x_stride;
    return model->count * sizeof(Particle) + columns_bytes(model) + 2 * nodes * sizeof(Float4);
}

static void *create(const Model *model, const Particle *start) {
    CpuState *cpu = host_alloc(1, sizeof *cpu);
    cpu->particles = host_alloc(model->count, sizeof(Particle));
    memcpy(cpu->particles, start, model->count * sizeof(Particle));
    cpu->columns = create_columns(model, start);
    cpu->layout = layout_of(model);
    cpu->sums = host_alloc(model->n * cpu->layout.x_stride, sizeof(Float4));
    cpu->velocities = host_alloc(model->n * cpu->layout.x_stride, sizeof(Float4));
    cpu->spans = host_alloc((size_t)cpu->columns.side * cpu->columns.side, sizeof(Span));
    return cpu;
}

static void read_particles(void *state, const Model *model, Particle *out) {
    memcpy(out, ((CpuState *)state)->particles, model->count * sizeof(Particle));
}

static bool diverged(void *state) {
    return ((CpuState *)state)->diverged;
}

static void destroy(void *state) {
    CpuState *cpu = state;
    free(cpu->particles);
    destroy_columns(&cpu->columns);
    free(cpu->sums);
    free(cpu->velocities);
    free(cpu->spans);
    free(cpu);
}

const Solver cpu_solver = {
    .name = "cpu",
    .idea = "no GPU: OpenMP and vector instructions, binned so that it needs no atomics",
    .on_host = true,
    .bytes_needed = bytes_needed,
    .create = create,
    .advance = advance,
    .read = read_particles,
    .diverged = diverged,
    .destroy = destroy,
};
