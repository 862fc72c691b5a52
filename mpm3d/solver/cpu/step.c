// As in ../../cpu/step.c, a column's particles go through each stage in batches.
#include "step.h"

#include "../model/impulse.h"

enum { BATCH = 64 };

typedef struct {
    Field field;
    Pass pass;
    const CpuField *grids;
    GridLayout layout;
    int size;
    unsigned near; // boundaries
    Float4 *slots;
    Particle *particles[BATCH];
    Stencil stencils[BATCH];
    Mat3 stress_terms[BATCH];
} Batch;

MODEL_FUNCTION void find_stencils(Batch *batch) {
    for (int p = 0; p < batch->size; p++) {
        batch->stencils[p] = stencil_at(batch->slots[p]);
    }
}

// Those that a particle of the batch may meet, before its step or after it.
MODEL_FUNCTION unsigned boundaries_near_batch(const Model *model, const Batch *batch) {
    Reach box = {batch->stencils[0].base, batch->stencils[0].base};
    for (int p = 1; p < batch->size; p++) {
        extend_reach(&box, batch->stencils[p].base);
    }
    Float4 middle = __builtin_convertvector(box.low + box.high, Float4) / 2 + 1;
    Float4 half = __builtin_convertvector(box.high - box.low, Float4) / 2 + 0.5f;
    return boundaries_near(model, from_lanes(middle), largest(from_lanes(half)) + 1,
                           batch->pass.elapsed);
}

MODEL_FUNCTION void grid_to_batch(const Model *model, Batch *batch) {
    Flow flows[BATCH];
    for (int p = 0; p < batch->size; p++) {
        flows[p] = gather(batch->grids->velocities, batch->layout, &batch->stencils[p]);
    }
    for (int p = 0; p < batch->size; p++) {
        Particle *particle = batch->particles[p];
        particle->v = from_lanes(flows[p].v);
        particle->C = gradient_of(&flows[p]);
        if (batch->field != LIQUIDS) {
            particle->F = solid_deformation(particle->F, particle->C);
            continue;
        }
        float J = batch->slots[p][VOLUME];
        if (batch->pass.kind != IN_PLACE) {
            J = relaxed_volume(model, batch->near, from_lanes(batch->slots[p]), J, flows[p].v[MASS],
                               batch->pass.elapsed);
        }
        batch->slots[p][VOLUME] = liquid_volume(J, particle->C);
    }
}

// Returns whether any ran away. Those stay where they are, and so within their column's reach.
MODEL_FUNCTION bool move_particles(const Model *model, Batch *batch) {
    bool ran_away = false;
    for (int p = 0; p < batch->size; p++) {
        Vec3 from = from_lanes(batch->slots[p]);
        Vec3 v = batch->particles[p]->v;
        Vec3 to = advect_among(model, batch->near, from, v, batch->pass.elapsed);
        if (has_run_away(v) || has_run_away(subtract(to, from))) {
            ran_away = true;
        } else {
            batch->slots[p] = to_lanes(to, batch->slots[p][VOLUME]);
        }
    }
    return ran_away;
}

MODEL_FUNCTION void find_stresses(const Model *model, Batch *batch) {
    for (int p = 0; p < batch->size; p++) {
        Particle *particle = batch->particles[p];
        const Material *material = &model->materials[particle->body];
        Mat3 C = particle->C;
        float J = batch->slots[p][VOLUME];
        batch->stress_terms[p] = batch->field == LIQUIDS
                                     ? liquid_term(material, C, J)
                                     : solid_term(material, C, &particle->F, &J);
        batch->slots[p][VOLUME] = J;
    }
}

MODEL_FUNCTION void batch_to_grid(const Model *model, const Batch *batch) {
    Float4 *const *sums = batch->grids->sums;
    Flow offset = momentum_of(vec3(0, 0, 0), diagonal(-1), 1);
    for (int p = 0; p < batch->size; p++) {
        Particle *particle = batch->particles[p];
        const Material *material = &model->materials[particle->body];
        const Stencil *stencil = &batch->stencils[p];
        Vec3 push = boundary_impulse(model, batch->near, batch->field, material,
                                     from_lanes(batch->slots[p]), particle->v,
                                     batch->slots[p][VOLUME], &particle->grip);
        if (batch->pass.kind == IN_PLACE) {
            Flow impulse = momentum_of(push, batch->stress_terms[p], material->mass);
            impulse.v[MASS] = 0;
            scatter(sums[MOMENTUM], batch->layout, stencil, &impulse);
            continue;
        }
        Mat3 A = add_scaled_matrix(particle->C, batch->stress_terms[p], 1);
        Flow momentum = momentum_of(add(particle->v, push), A, material->mass);
        scatter(sums[MOMENTUM], batch->layout, stencil, &momentum);
        if (sums[OFFSET] != NULL) {
            scatter(sums[OFFSET], batch->layout, stencil, &offset);
        }
    }
}

MODEL_FUNCTION void store_particles(const Batch *batch) {
    for (int p = 0; p < batch->size; p++) {
        batch->particles[p]->x = from_lanes(batch->slots[p]);
        batch->particles[p]->J = batch->slots[p][VOLUME];
    }
}

WIDE_VECTORS int step_scene_column(const SceneCpu *cpu, const Model *model, Field field, int column,
                                   Pass pass) {
    const Columns *columns = &cpu->fields[field].columns;
    Reach reach = empty_reach(columns, column);
    bool ran_away = false;

    Batch batch;
    batch.field = field;
    batch.pass = pass;
    batch.grids = &cpu->fields[field];
    batch.layout = cpu->layout;
    for (int first = columns->first[column]; first < columns->first[column + 1]; first += BATCH) {
        int left = columns->first[column + 1] - first;
        batch.size = left < BATCH ? left : BATCH;
        batch.slots = &columns->slots[first];
        for (int p = 0; p < batch.size; p++) {
            batch.particles[p] = &cpu->particles[columns->ids[first + p]];
            __builtin_prefetch(batch.particles[p]);
        }
        find_stencils(&batch);
        batch.near = boundaries_near_batch(model, &batch);

        if (pass.kind != OPEN_FRAME) {
            grid_to_batch(model, &batch);
        }
        if (pass.kind == REMAP || pass.kind == CLOSE_FRAME) {
            ran_away |= move_particles(model, &batch);
            find_stencils(&batch);
        }
        for (int p = 0; p < batch.size; p++) {
            extend_reach(&reach, batch.stencils[p].base);
        }
        find_stresses(model, &batch);
        if (pass.kind == CLOSE_FRAME) {
            store_particles(&batch);
        } else {
            batch_to_grid(model, &batch);
        }
    }

    bool near_margin = note_reach(columns, column, reach);
    return (near_margin ? NEAR_MARGIN : 0) | (ran_away ? RAN_AWAY : 0);
}
