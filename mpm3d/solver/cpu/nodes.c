#include "step.h"

MODEL_FUNCTION Layer read_layer(const Float4 *sums, size_t node) {
    Float4 taken = sums != NULL ? sums[node] : (Float4){0};
    if (!(taken[MASS] > 1e-30f)) { // empty, or so nearly that 1 / mass would overflow
        return (Layer){{0, 0, 0}, 0};
    }
    return (Layer){from_lanes(taken / taken[MASS]), taken[MASS]};
}

MODEL_FUNCTION void update_one_node(const SceneCpu *cpu, const Model *model,
                                    const bool keeps[FIELDS], unsigned near, int x, int y, int z) {
    size_t node = x * cpu->layout.x_stride + z * cpu->layout.z_stride + y;
    bool is_empty = true;
    for (const CpuField *f = cpu->fields; f < cpu->fields + FIELDS; f++) {
        is_empty &= f->sums[MOMENTUM] == NULL || f->sums[MOMENTUM][node][MASS] == 0;
    }
    if (is_empty) {
        return;
    }
    NodeSums sums;
    for (int field = 0; field < FIELDS; field++) {
        for (int layer = 0; layer < LAYERS; layer++) {
            sums.layers[field][layer] = read_layer(cpu->fields[field].sums[layer], node);
        }
    }
    NodeFlow flow = update_node(model, near, x, y, z, &sums);
    for (int field = 0; field < FIELDS; field++) {
        const CpuField *f = &cpu->fields[field];
        if (f->velocities != NULL) {
            f->velocities[node] = to_lanes(flow.velocities[field], flow.fill);
            float mass = keeps[field] ? sums.layers[field][MOMENTUM].weight : 0;
            f->sums[MOMENTUM][node] = mass * to_lanes(flow.velocities[field], 1);
        }
        if (f->sums[OFFSET] != NULL && !keeps[field]) {
            f->sums[OFFSET][node] = (Float4){0};
        }
    }
}

// The column is taken a cube at a time, so that most nodes look at no boundary.
WIDE_VECTORS void update_scene_nodes(const SceneCpu *cpu, const Model *model,
                                     const bool keeps[FIELDS], int column) {
    int side = cpu->fields[0].columns.side;
    int first_x = column / side * WIDTH;
    int first_z = column % side * WIDTH;
    Span span = {model->n, -1};
    for (int field = 0; field < FIELDS; field++) {
        if (cpu->fields[field].columns.count > 0) {
            span = joined_spans(span, heights_touched(&cpu->fields[field].columns, column));
        }
    }
    for (int first_y = span.low; first_y <= span.high; first_y += WIDTH) {
        const float half = (WIDTH - 1) / 2.0f;
        Vec3 middle = vec3((float)first_x + half, (float)first_y + half, (float)first_z + half);
        unsigned near = boundaries_near(model, middle, half, 0);
        for (int x = first_x; x < first_x + WIDTH && x < model->n; x++) {
            for (int z = first_z; z < first_z + WIDTH && z < model->n; z++) {
                for (int y = first_y; y < first_y + WIDTH && y <= span.high; y++) {
                    update_one_node(cpu, model, keeps, near, x, y, z);
                }
            }
        }
    }
}
