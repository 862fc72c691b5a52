// A frame's launches. Every frame begins and ends with the same arrays, so one CUDA graph serves
// them all, until gravity is tilted. Where obstacles move or emitters pour, no two frames have the
// same arguments, and the kernels are launched one by one.
#include <stdlib.h>

#include "../../gpu/recording.cuh"
#include "common/cli/fail.h"
#include "state.cuh"

typedef struct {
    SceneState scene;
    cudaStream_t recorder; // the default stream cannot be captured
    Recording recording;
} SceneGpu;

static void sort_fields(FieldState fields[FIELDS], const Model *now, int *wet,
                        cudaStream_t stream) {
    for (int field = 0; field < FIELDS; field++) {
        if (fields[field].count > 0) {
            sort_particles(&fields[field].bins, fields[field].count, stream);
            queue_marking(now, &fields[field].bins, (Field)field, wet, stream);
        }
    }
}

// What is carried follows the points from one array to the other, a pass late.
static FieldPass pass_over(const SceneState *s, int field, Pass plan, bool just_sorted) {
    const FieldState *f = &s->fields[field];
    int current = f->bins.current;
    FieldPass pass = {plan.kind, plan.elapsed, (Field)field, s->particles, f->bins.jobs};
    pass.sorted = f->bins.arrays[current];
    pass.closed = f->bins.arrays[0];
    pass.from = f->carried[just_sorted ? 1 - current : current];
    pass.to = f->carried[current];
    pass.origins = just_sorted ? f->bins.origins : NULL;
    pass.grid = s->grid.fields[field];
    pass.touched = s->grid.touched;
    pass.range = s->grid.range;
    pass.per_range = 1 / s->grid.range;
    pass.diverged = s->grid.diverged;
    return pass;
}

static void queue_field(const Model *now, const Bins *bins, FieldPass pass, cudaStream_t stream) {
    queue_particle_pass(now, bins, pass, stream);
    if ((pass.kind == OPEN_FRAME || pass.kind == REMAP) && pass.grid.sums[OFFSET] != NULL) {
        queue_offsets(now, bins, pass, stream);
    }
}

static int layers_kept(const Model *model, int step, int substeps) {
    int kept = 0;
    for (int field = 0; field < FIELDS; field++) {
        if (keeps_momentum(model, field, step, substeps)) {
            kept |= layer_bit(field, MOMENTUM) | layer_bit(field, OFFSET);
        }
    }
    return kept;
}

// `s` is a copy, so the next frame starts from the same arrays as this one.
static void queue_frame(SceneState s, const Model *model, int substeps, cudaStream_t stream,
                        PhaseTimer *timer) {
    // A tile has room for two moves. A sort may change the unit of the sums, so it waits for a
    // remap.
    bool has_flow = has_field(model, LIQUIDS) || has_field(model, GRAINS);
    int between_sorts =
        has_flow ? 2 * remap_interval(model, LIQUIDS, substeps) : sort_interval(model, substeps);
    for (int step = 0; step <= substeps; step++) {
        Model now = model_at(model, step);
        bool sorts = step < substeps && step % between_sorts == 0;
        if (sorts) {
            sort_fields(s.fields, &now, s.wet, stream);
            end_phase(timer, "sort");
        }
        for (int field = 0; field < FIELDS; field++) {
            if (s.fields[field].count > 0) {
                Pass plan = pass_at(model, field, step, substeps);
                queue_field(&now, &s.fields[field].bins, pass_over(&s, field, plan, sorts), stream);
            }
        }
        end_phase(timer, "substep");
        if (step < substeps) {
            queue_node_update(&now, s.grid, layers_kept(model, step, substeps), stream);
            end_phase(timer, "grid");
        }
    }
}

static void record_frame(SceneGpu *gpu, const Model *model, int substeps) {
    begin_recording(gpu->recorder);
    queue_frame(gpu->scene, model, substeps, gpu->recorder, NULL);
    end_recording(gpu->recorder, &gpu->recording, model, substeps);
}

static void advance(void *state, const Model *model, int substeps, PhaseTimer *timer) {
    SceneGpu *gpu = (SceneGpu *)state;
    admit_particles(&gpu->scene, model);
    if (substeps == 0) {
        return;
    }
    if (timer != NULL || model->animated) { // phases are timed launch by launch
        queue_frame(gpu->scene, model, substeps, 0, timer);
        return;
    }
    if (!is_current(&gpu->recording, model, substeps)) {
        record_frame(gpu, model, substeps);
    }
    CUDA_CHECK(cudaGraphLaunch(gpu->recording.graph, 0));
}

static void *create(const Model *model, const Particle *start) {
    SceneGpu *gpu = (SceneGpu *)host_alloc(1, sizeof *gpu);
    gpu->scene = create_scene_state(model, start);
    CUDA_CHECK(cudaStreamCreateWithFlags(&gpu->recorder, cudaStreamNonBlocking));
    if (!model->animated) { // it takes longer than a small frame runs, so do it before the run
        record_frame(gpu, model, model->substeps);
    }
    return gpu;
}

static void read_particles(void *state, const Model *model, Particle *out) {
    const Particle *particles = ((SceneGpu *)state)->scene.particles;
    CUDA_CHECK(cudaMemcpy(out, particles, model->count * sizeof *out, cudaMemcpyDeviceToDevice));
}

static bool diverged(void *state) {
    const int *flag = ((SceneGpu *)state)->scene.grid.diverged;
    int is_set = 0;
    CUDA_CHECK(cudaMemcpy(&is_set, flag, sizeof is_set, cudaMemcpyDeviceToHost));
    return is_set != 0;
}

static void destroy(void *state) {
    SceneGpu *gpu = (SceneGpu *)state;
    erase_recording(&gpu->recording);
    CUDA_CHECK(cudaStreamDestroy(gpu->recorder));
    destroy_scene_state(&gpu->scene);
    free(gpu);
}

extern "C" const Solver scene_gpu_solver = {
    .name = "graph",
    .idea = NULL,
    .on_host = false,
    .bytes_needed = scene_state_bytes,
    .create = create,
    .advance = advance,
    .read = read_particles,
    .diverged = diverged,
    .destroy = destroy,
};
