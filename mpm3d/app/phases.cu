#include "phases.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "common/ceiling.h"
#include "common/cuda_check.h"
#include "common/device.h"
#include "common/progress.h"

enum { TIMED_FRAMES = 2, MAX_PHASES = 8, MAX_MARKS = 512 };

// Waiting for each event would leave the GPU idle, so they pile up and are read together.
struct PhaseTimer {
    bool on_host;
    double host_mark;
    cudaEvent_t marks[MAX_MARKS + 1];
    int phase_after_mark[MAX_MARKS];
    int mark_count; // after marks[0]
    const char *names[MAX_PHASES];
    double total_us[MAX_PHASES];
    int phase_count;
};

static int find_phase(PhaseTimer *timer, const char *name) {
    for (int phase = 0; phase < timer->phase_count; phase++) {
        if (strcmp(timer->names[phase], name) == 0) {
            return phase;
        }
    }
    assert(timer->phase_count < MAX_PHASES);
    timer->names[timer->phase_count] = name;
    return timer->phase_count++;
}

static void read_marks(PhaseTimer *timer) {
    CUDA_CHECK(cudaEventSynchronize(timer->marks[timer->mark_count]));
    for (int i = 0; i < timer->mark_count; i++) {
        float milliseconds = 0;
        CUDA_CHECK(cudaEventElapsedTime(&milliseconds, timer->marks[i], timer->marks[i + 1]));
        timer->total_us[timer->phase_after_mark[i]] += 1e3 * milliseconds;
    }
    timer->mark_count = 0;
    CUDA_CHECK(cudaEventRecord(timer->marks[0]));
}

void end_phase(PhaseTimer *timer, const char *name) {
    if (timer == NULL) {
        return;
    }
    int phase = find_phase(timer, name);
    if (timer->on_host) {
        double now = wall_seconds();
        timer->total_us[phase] += 1e6 * (now - timer->host_mark);
        timer->host_mark = now;
        return;
    }
    timer->phase_after_mark[timer->mark_count++] = phase;
    CUDA_CHECK(cudaEventRecord(timer->marks[timer->mark_count]));
    if (timer->mark_count == MAX_MARKS) {
        read_marks(timer);
    }
}

void time_phases(Simulation *simulation, Facts *facts) {
    const Model *model = &simulation->model;
    PhaseTimer timer = {};
    timer.on_host = simulation->solver->on_host;
    for (int i = 0; i <= MAX_MARKS; i++) {
        CUDA_CHECK(cudaEventCreate(&timer.marks[i]));
    }
    CUDA_CHECK(cudaEventRecord(timer.marks[0]));
    timer.host_mark = wall_seconds();
    for (int frame = 0; frame < TIMED_FRAMES; frame++) {
        simulation->solver->advance(simulation->state, model, model->substeps, &timer);
    }
    read_marks(&timer);

    for (int phase = 0; phase < timer.phase_count; phase++) {
        char key[64];
        snprintf(key, sizeof key, "%s_us", timer.names[phase]);
        double time_us = timer.total_us[phase] / (TIMED_FRAMES * model->substeps);
        fact_number(facts, key, time_us);
        if (device.is_gpu && strcmp(timer.names[phase], "p2g") == 0) {
            double reading_us = ceiling_copy_us((double)model->count * sizeof(Particle));
            fact_number(facts, "p2g_of_limit", reading_us / time_us);
        }
    }
    for (int i = 0; i <= MAX_MARKS; i++) {
        CUDA_CHECK(cudaEventDestroy(timer.marks[i]));
    }
}
