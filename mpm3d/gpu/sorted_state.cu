#include "sorted_state.cuh"

#include <stdlib.h>

#include "../model/boundary.h"
#include "../model/water.h"
#include "common/cli/fail.h"
#include "common/cuda_check.h"
#include "interpolate.cuh"

enum { THREADS = 256 };

static __global__ void update_grid(Model model, float4 *grid) {
    unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < paged_node_count(model.n)) {
        int3 at = node_with_number(model.n, index);
        float4 sums = grid[index];
        Vec3 v = node_velocity(&model, at.x, at.y, at.z, vec3(sums.x, sums.y, sums.z), sums.w);
        grid[index] = make_float4(v.x, v.y, v.z, 0);
    }
}

static __global__ void grid_to_particles(Model model, Particle *particles, ParticleArrays sorted,
                                         const float4 *grid, int *runaways) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= model.count) {
        return;
    }
    float4 point = sorted.points[index];
    Vec3 x = vec3(point.x, point.y, point.z);
    Stencil s = stencil_at(x);
    Flow flow = gather_from_floats(grid, model.n, &s);
    x = advect(&model, x, flow.v);
    float J = water_volume(point.w, flow.C);
    sorted.points[index] = make_float4(x.x, x.y, x.z, J);

    Particle *p = &particles[sorted.ids[index]];
    p->x = x;
    p->v = flow.v;
    p->J = J;
    p->C = flow.C;
    if (has_run_away(flow.v)) {
        atomicOr(runaways, 1);
    }
}

ParticleArrays sort_and_clear(SortedState *s, const Model *model, int step, int substeps,
                              PhaseTimer *timer) {
    if (step % sort_interval(model, substeps) == 0) {
        sort_particles(&s->bins, model->count, 0);
        end_phase(timer, "sort");
    }
    CUDA_CHECK(cudaMemsetAsync(s->grid, 0, paged_node_count(model->n) * sizeof(float4)));
    end_phase(timer, "clear");
    return s->bins.arrays[s->bins.current];
}

void queue_grid_update(SortedState *s, const Model *model, PhaseTimer *timer) {
    update_grid<<<blocks_for(paged_node_count(model->n), THREADS), THREADS>>>(*model, s->grid);
    end_phase(timer, "grid");
}

void queue_g2p(SortedState *s, const Model *model, PhaseTimer *timer) {
    ParticleArrays sorted = s->bins.arrays[s->bins.current];
    int blocks = blocks_for(model->count, THREADS);
    grid_to_particles<<<blocks, THREADS>>>(*model, s->particles, sorted, s->grid, s->runaways);
    CUDA_CHECK(cudaGetLastError());
    end_phase(timer, "g2p");
}

size_t sorted_state_bytes(const Model *model) {
    return model->count * sizeof(Particle) + bins_bytes(model->n, model->count) +
           paged_node_count(model->n) * sizeof(float4) + sizeof(int);
}

void *create_sorted_state(const Model *model, const Particle *start) {
    SortedState *s = (SortedState *)host_alloc(1, sizeof *s);
    size_t bytes = model->count * sizeof(Particle);
    s->bins = create_bins(model->n, model->count);
    upload_points(&s->bins, start, model->count);
    CUDA_CHECK(cudaMalloc(&s->particles, bytes));
    CUDA_CHECK(cudaMemcpy(s->particles, start, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMalloc(&s->grid, paged_node_count(model->n) * sizeof(float4)));
    CUDA_CHECK(cudaMalloc(&s->runaways, sizeof(int)));
    CUDA_CHECK(cudaMemset(s->runaways, 0, sizeof(int)));
    return s;
}

void read_sorted_state(void *state, const Model *model, Particle *out) {
    const Particle *particles = ((SortedState *)state)->particles;
    CUDA_CHECK(cudaMemcpy(out, particles, model->count * sizeof *out, cudaMemcpyDeviceToDevice));
}

bool sorted_state_diverged(void *state) {
    const int *flag = ((SortedState *)state)->runaways;
    int runaways = 0;
    CUDA_CHECK(cudaMemcpy(&runaways, flag, sizeof runaways, cudaMemcpyDeviceToHost));
    return runaways != 0;
}

void destroy_sorted_state(void *state) {
    SortedState *s = (SortedState *)state;
    destroy_bins(&s->bins);
    CUDA_CHECK(cudaFree(s->particles));
    CUDA_CHECK(cudaFree(s->grid));
    CUDA_CHECK(cudaFree(s->runaways));
    free(s);
}
