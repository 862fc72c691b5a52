#include "../export/exporter.h"
#include "common/common.h"
#include "common/files/interrupt.h"
#include "forces.h"
#include "judge.h"
#include "modes.h"
#include "phases.h"

typedef struct {
    Recorder *recorder;
    Exporter *exporter; // or NULL
} Outputs;

typedef struct {
    Evidence evidence;
    Summary last;
    Loads loads;
    int diverged_at; // a frame, or 0
} Outcome;

static void write_frame(const Config *config, const Simulation *simulation, Outputs *outputs,
                        int frame) {
    if (outputs->exporter != NULL && exporter_wants(outputs->exporter, frame)) {
        export_frame(outputs->exporter, particles_on_device(simulation), simulation->model.count,
                     frame);
    }
    bool is_last = frame == config->frames;
    bool is_due = is_last || (frame > 0 && frame % config->every == 0);
    if (is_due && recorder_wants(outputs->recorder, is_last)) {
        draw_simulation(simulation, &config->setup.look);
        recorder_add(outputs->recorder, fetch_picture(simulation, config->size));
    }
}

static void take_evidence(const Config *config, const Simulation *simulation, int frame,
                          Outcome *outcome) {
    bool is_judged =
        frame == paths_frame(config) || frame == bulk_frame(config) || frame == config->frames;
    if (weighs_frame(config, frame)) {
        add_loads(&outcome->loads, simulation);
    }
    if (!is_judged) {
        return;
    }
    const Particle *particles = particles_to_judge(simulation);
    outcome->last = summarize(&simulation->model, particles);
    if (frame == bulk_frame(config)) {
        outcome->evidence.bulk = outcome->last;
    }
    if (frame == paths_frame(config)) {
        outcome->evidence.positions = copy_positions(&simulation->model, particles);
    }
}

// `outputs` may be NULL.
static Outcome run_frames(const Config *config, Simulation *simulation, Outputs *outputs,
                          Timing *timing) {
    Outcome outcome = {};
    float *substep_us = (float *)host_alloc(config->frames, sizeof(float));
    double total_us = 0;
    for (int frame = 0; frame <= config->frames; frame++) {
        if (frame > 0) {
            if (weighs_frame(config, frame)) {
                open_ledger(simulation);
            }
            substep_us[frame - 1] = (float)step_frame(simulation);
            total_us += substep_us[frame - 1];
            take_evidence(config, simulation, frame, &outcome);
            if (has_diverged(simulation) || !is_finite(outcome.last)) {
                outcome.diverged_at = frame;
                break;
            }
        }
        if (outputs != NULL && !(device.is_checked && frame == config->frames)) {
            write_frame(config, simulation, outputs, frame);
        }
        progress_show(simulation->solver->name, frame, config->frames);
    }
    // The mean and not the median, because a splash's frames really do differ in cost.
    *timing = {total_us / config->frames, timing_of(substep_us, config->frames).spread};
    free(substep_us);
    return outcome;
}

static void add_bench_facts(const Config *config, Simulation *simulation, bool draws, Row *row) {
    const Model *model = &simulation->model;
    double mean_count = 0;
    for (int frame = 1; frame <= config->frames; frame++) {
        mean_count += (double)particles_by(&config->setup, frame) / config->frames;
    }
    double per_second = mean_count / row->timing.median_us * 1e6;
    fact_number(row_facts(row), "particle_substeps_per_s", per_second);
    fact_integer(row_facts(row), "memory_bytes",
                 (long long)simulation->solver->bytes_needed(model));
    if (draws && device.is_gpu) {
        Timing drawing = {};
        Timer timer = timer_for(&drawing);
        while (timer_next_sample(&timer)) {
            draw_simulation(simulation, &config->setup.look);
        }
        fact_number(row_facts(row), "draw_us", drawing.median_us);
    }
    time_phases(simulation, row_facts(row));
}

// `truth` is NULL for the first run, which the others are judged by.
static Outcome run_rung(const Config *config, const Buffers *buffers, const Rung *rung,
                        const Evidence *truth, Outputs *outputs) {
    Row row = {};
    row.rung = &rung->info;
    const Model *model = &config->setup.model;
    Simulation simulation = start_simulation(solver_for(rung, model), &config->setup, buffers);
    Outcome outcome = run_frames(config, &simulation, outputs, &row.timing);
    if (config->options.bug != NULL && device.is_gpu) { // a mistake's speed can be its point
        time_phases(&simulation, row_facts(&row));
    }
    if (outcome.diverged_at > 0) {
        report_divergence(&row, outcome.diverged_at, config->setup.model.substeps);
        end_simulation(&simulation);
        return outcome;
    }
    if (truth != NULL) {
        judge(config, &outcome.evidence, truth, &row);
    }
    report_summary(&row, outcome.last);
    report_loads(&row, &outcome.loads, config->setup.model.obstacle_count);
    if (rung->solver->on_host && device.is_gpu) {
        fact_text(row_facts(&row), "clock", "cpu");
    }
    if (config->options.bench && (truth == NULL || row.check.ok)) {
        add_bench_facts(config, &simulation, outputs != NULL, &row);
    }
    // The report measures speed-ups from its first time, which should not be the judge's.
    if (device.is_checked || rung->info.kind == BUG || (config->check && truth == NULL)) {
        row.timing.median_us = 0;
    }
    if (rung->solver != &reference_solver && recheck_begin(&row)) {
        recheck_end(&row, run_awkward(simulation.solver, model->is_scene));
    }
    report_row(&row);
    if (outputs != NULL && device.is_checked) { // only now, to keep the renderer out of the row
        write_frame(config, &simulation, outputs, config->frames);
    }
    end_simulation(&simulation);
    return outcome;
}

void run_ladder(const Config *config, const Buffers *buffers) {
    Outputs outputs = {recorder_open(config->options.out, config->size), NULL};
    if (config->export_path != NULL) {
        outputs.exporter = open_exporter(config);
    }
    const RungList *list = &config->chosen;
    Evidence truth = {}; // of the first to finish
    bool has_truth = false;
    for (int i = 0; i < list->count; i++) {
        const Rung *rung = list->rungs[i];
        if (list->reasons_to_skip[i] != NULL) {
            report_skipped(&rung->info, "%s", list->reasons_to_skip[i]);
            continue;
        }
        Outcome outcome = run_rung(config, buffers, rung, has_truth ? &truth : NULL,
                                   rung == list->last ? &outputs : NULL);
        if (!has_truth && outcome.diverged_at == 0) {
            truth = outcome.evidence;
            has_truth = true;
        } else {
            free(outcome.evidence.positions);
        }
    }
    free(truth.positions);
    interrupt_hold(); // Both are whole by now.
    recorder_close(outputs.recorder);
    if (outputs.exporter != NULL) {
        close_exporter(outputs.exporter);
    }
    interrupt_release();
}
