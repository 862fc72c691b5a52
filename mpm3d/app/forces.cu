#include "forces.h"

#include <stdlib.h>

#include "../solver/ledger.h"
#include "common/cli/fail.h"

enum { WEIGHED_FRAMES = 25 };

bool weighs_frame(const Config *config, int frame) {
    return config->setup.model.obstacle_count > 0 && !config->options.bench &&
           frame > config->frames - WEIGHED_FRAMES;
}

// Of all the copies.
static Account total_for(const Ledger *ledger, int obstacle) {
    Account total = {};
    for (int copy = 0; copy < LEDGER_COPIES; copy++) {
        for (int a = 0; a < 3; a++) {
            total.impulse[a] += ledger->accounts[copy][obstacle].impulse[a];
            total.moment[a] += ledger->accounts[copy][obstacle].moment[a];
        }
    }
    return total;
}

void add_loads(Loads *loads, const Simulation *simulation) {
    Ledger *ledger = (Ledger *)host_alloc(1, sizeof(Ledger));
    take_ledger(simulation, ledger);
    const Setup *setup = simulation->setup;
    const Model *model = &simulation->model;
    double kilograms = setup->heaviest * 1000 * setup->particle_volume;
    // An obstacle feels the opposite of what it gives.
    double newtons = -LEDGER_UNIT * kilograms / (model->n * FRAME_SECONDS * FRAME_SECONDS);
    for (int o = 0; o < model->obstacle_count; o++) {
        Account total = total_for(ledger, o);
        Vec3 in_cells = shape_as_given(setup, o, model->clock - model->substeps / 2.0).center;
        double center[3] = {in_cells.x, in_cells.y, in_cells.z}, force[3];
        for (int a = 0; a < 3; a++) {
            force[a] = newtons * (double)(long long)total.impulse[a];
        }
        for (int a = 0; a < 3; a++) {
            int b = (a + 1) % 3, c = (a + 2) % 3;
            double about_origin = newtons * (double)(long long)total.moment[a];
            loads->forces[o][a] += force[a];
            loads->torques[o][a] +=
                about_origin - (center[b] * force[c] - center[c] * force[b]) / model->n;
        }
    }
    loads->frames++;
    free(ledger);
}

static void report_mean(Facts *facts, const char *key, const double sum[3], int frames) {
    double mean[3] = {sum[0] / frames, sum[1] / frames, sum[2] / frames};
    fact_numbers(facts, key, mean, 3);
}

void report_loads(Row *row, const Loads *loads, int obstacle_count) {
    for (int o = 0; o < obstacle_count && loads->frames > 0; o++) {
        Facts *obstacle = fact_append_group(row_facts(row), "obstacles");
        report_mean(obstacle, "force", loads->forces[o], loads->frames);
        report_mean(obstacle, "torque", loads->torques[o], loads->frames);
    }
}
