#include "state.cuh"

#include <stdlib.h>

#include "common/cli/fail.h"
#include "common/cuda_check.h"

enum { THREADS = 256 };

static size_t carried_bytes(int field) {
    return 1 + (field != LIQUIDS ? sizeof(Mat3) : 0);
}

// It errs on the high side: how many particles each field has is not known yet.
size_t scene_state_bytes(const Model *model) {
    size_t bytes = 2 * page_flag_bytes(model->n) + bins_bytes(model->n, capacity(model));
    size_t most_carried = 0;
    for (int field = 0; field < FIELDS; field++) {
        if (has_field(model, field)) {
            size_t grids = 1;
            for (int layer = 0; layer < LAYERS; layer++) {
                grids += needs_layer(model, field, layer);
            }
            bytes += grids * paged_node_count(model->n) * sizeof(float4) + bins_bytes(model->n, 1);
            most_carried =
                carried_bytes(field) > most_carried ? carried_bytes(field) : most_carried;
        }
    }
    return bytes + capacity(model) * (sizeof(Particle) + 2 * most_carried + sizeof(int));
}

static void *device_zeros(size_t bytes) {
    void *memory;
    CUDA_CHECK(cudaMalloc(&memory, bytes));
    CUDA_CHECK(cudaMemset(memory, 0, bytes));
    return memory;
}

static FieldState create_field(int n, int field, size_t size) {
    FieldState f = {0, create_bins(n, size)};
    CUDA_CHECK(cudaMalloc(&f.bins.origins, size * sizeof(int)));
    measure_bins(&f.bins, 0, 0); // it may be long before any of the field is poured
    for (Carried *carried = f.carried; carried < f.carried + 2; carried++) {
        CUDA_CHECK(cudaMalloc(&carried->bodies, size));
        if (field != LIQUIDS) {
            CUDA_CHECK(cudaMalloc(&carried->F_first, size * sizeof(float4)));
            CUDA_CHECK(cudaMalloc(&carried->F_second, size * sizeof(float4)));
            CUDA_CHECK(cudaMalloc(&carried->F_last, size * sizeof(float)));
        }
    }
    return f;
}

static FieldGrid create_field_grid(const Model *model, int field, BinStats *stats) {
    size_t bytes = paged_node_count(model->n) * sizeof(float4);
    FieldGrid grid = {};
    for (int layer = 0; layer < LAYERS; layer++) {
        grid.sums[layer] = needs_layer(model, field, layer) ? (Sums *)device_zeros(bytes) : NULL;
    }
    grid.velocities = (float4 *)device_zeros(bytes);
    grid.stats = stats;
    return grid;
}

SceneState create_scene_state(const Model *model, const Particle *start) {
    SceneState s = {};
    size_t bytes = capacity(model) * sizeof(Particle);
    CUDA_CHECK(cudaMalloc(&s.particles, bytes));
    CUDA_CHECK(cudaMemcpy(s.particles, start, bytes, cudaMemcpyHostToDevice));
    s.admitted = (int *)device_zeros(FIELDS * sizeof(int));

    size_t sizes[FIELDS] = {};
    s.fields_of = (Field *)host_alloc(capacity(model), sizeof(Field));
#pragma omp parallel for reduction(+ : sizes)
    for (size_t p = 0; p < capacity(model); p++) {
        s.fields_of[p] = field_of(model, start[p].body);
        sizes[s.fields_of[p]]++;
    }
    for (int field = 0; field < FIELDS; field++) {
        if (sizes[field] > 0) {
            s.fields[field] = create_field(model->n, field, sizes[field]);
            s.grid.fields[field] = create_field_grid(model, field, s.fields[field].bins.stats);
        }
    }
    if (sizes[LIQUIDS] > 0 && sizes[LIQUIDS] < capacity(model)) {
        s.wet = (int *)device_zeros(page_flag_bytes(model->n));
    }
    s.grid.touched = (int *)device_zeros(page_flag_bytes(model->n));
    s.grid.range = velocity_range(model);
    s.grid.diverged = (int *)device_zeros(sizeof(int));
    admit_particles(&s, model);
    return s;
}

// Appends those of the particles from `first` on that are in the field. Their order is up to the
// atomic, and no result depends on it.
static __global__ void append_particles(Model model, const Particle *particles, int first,
                                        Field field, ParticleArrays to, int *admitted) {
    int id = first + blockIdx.x * blockDim.x + threadIdx.x;
    if (id < model.count && field_of(&model, particles[id].body) == field) {
        const Particle *p = &particles[id];
        int index = atomicAdd(&admitted[field], 1);
        to.points[index] = make_float4(p->x.x, p->x.y, p->x.z, p->J);
        to.ids[index] = id;
    }
}

void admit_particles(SceneState *s, const Model *model) {
    int added[FIELDS] = {};
    for (int p = s->count; p < model->count; p++) {
        added[s->fields_of[p]]++;
    }
    for (int field = 0; field < FIELDS; field++) {
        if (added[field] > 0) {
            append_particles<<<blocks_for(model->count - s->count, THREADS), THREADS>>>(
                *model, s->particles, s->count, (Field)field, s->fields[field].bins.arrays[0],
                s->admitted);
            CUDA_CHECK(cudaGetLastError());
            s->fields[field].count += added[field];
        }
    }
    s->count = model->count;
}

static void destroy_field(FieldState *f, FieldGrid grid) {
    destroy_bins(&f->bins);
    for (const Carried *carried = f->carried; carried < f->carried + 2; carried++) {
        CUDA_CHECK(cudaFree(carried->bodies));
        CUDA_CHECK(cudaFree(carried->F_first));
        CUDA_CHECK(cudaFree(carried->F_second));
        CUDA_CHECK(cudaFree(carried->F_last));
    }
    for (int layer = 0; layer < LAYERS; layer++) {
        CUDA_CHECK(cudaFree(grid.sums[layer]));
    }
    CUDA_CHECK(cudaFree(grid.velocities));
}

void destroy_scene_state(SceneState *s) {
    for (int field = 0; field < FIELDS; field++) {
        destroy_field(&s->fields[field], s->grid.fields[field]);
    }
    CUDA_CHECK(cudaFree(s->grid.touched));
    CUDA_CHECK(cudaFree(s->grid.diverged));
    CUDA_CHECK(cudaFree(s->wet));
    CUDA_CHECK(cudaFree(s->admitted));
    CUDA_CHECK(cudaFree(s->particles));
    free(s->fields_of);
}
