// What a tile rung's kernel is given, and the parts of a substep that use global memory alone.
//
// A particle may outrun its tile, or be too fast for the cheap conversion. Such a stray goes
// straight to the grid. That is slow, but it adds the very same integers.
#pragma once

#include "../model/boundary.h"
#include "../model/water.h"
#include "grid.cuh"

typedef struct {
    float4 *points; // each particle's position and J, in sorted order
    const Job *jobs;
    BinStats *stats;
    Grid before; // the last P2G's sums, for G2P to read
    Grid after;  // zeros, for P2G to add to
    Grid stale;  // needed no more; must be zeros by the next substep
    float range; // of fixed-point velocities
    float per_range;
    int *diverged;
} Substep;

// Where P2G's sums go.
typedef struct {
    Grid grid;
    float range;
    int *diverged;
} Target;

static __device__ __forceinline__ Target target_of(const Substep *step) {
    return Target{step->after, step->range, step->diverged};
}

// All but the grids.
static inline Substep substep_over(const Bins *bins, const Model *model, int *diverged) {
    Substep step = {bins->arrays[bins->current].points, bins->jobs, bins->stats};
    step.range = velocity_range(model);
    step.per_range = 1 / step.range;
    step.diverged = diverged;
    return step;
}

static __device__ __forceinline__ Vec3 position(float4 point) {
    return vec3(point.x, point.y, point.z);
}

// mean_velocity(), with an eye on overflow.
static __device__ __forceinline__ Vec3 checked_velocity(const Substep *step, Sums sums) {
    if (is_overflowing(sums)) {
        atomicOr(step->diverged, 1);
    }
    return mean_velocity(sums, step->range);
}

static __device__ __forceinline__ Flow gather_from_grid(const Model *model, const Substep *step,
                                                        const Stencil *s) {
    float2 xy[27];
    float z[27];
#pragma unroll 1
    for (int node = 0; node < 27; node++) {
        int i = s->x.base + node / 9;
        int j = s->y.base + node / 3 % 3;
        int k = s->z.base + node % 3;
        Sums sums = step->before.nodes[node_number(model->n, i, j, k)];
        Vec3 v = node_velocity(model, i, j, k, checked_velocity(step, sums), 1.0f);
        xy[node] = make_float2(v.x, v.y);
        z[node] = v.z;
    }
    return interpolate<9, 3>(s, xy, z);
}

template <bool WITH_MASS = true>
static __device__ __forceinline__ void scatter_to_grid(int n, Target to, const Contribution *p) {
    // A runaway is always out of range, so this is the one place that has to look for it.
    Vec3 v = scale(subtract(p->u, vec3(1, 1, 1)), to.range);
    if (has_run_away(v) || !isfinite(determinant(p->A))) {
        atomicOr(to.diverged, 1);
    }
    Stencil s = stencil_at(p->x);
#pragma unroll 1
    for (int node = 0; node < 27; node++) {
        int i = s.x.base + node / 9;
        int j = s.y.base + node / 3 % 3;
        int k = s.z.base + node % 3;
        Vec3 offset = subtract(vec3((float)i, (float)j, (float)k), p->x);
        Vec3 weights = vec3(s.x.w[node / 9], s.y.w[node / 3 % 3], s.z.w[node % 3]);
        Sums added = slow_share(p, offset, weights);
        Sums *sums = &to.grid.nodes[node_number(n, i, j, k)];
        atomicAdd(&sums->x, added.x);
        atomicAdd(&sums->y, added.y);
        atomicAdd(&sums->z, added.z);
        atomicAdd(&sums->w, WITH_MASS ? added.w : 0);
        touch(to.grid, page_number(n, i, j, k));
    }
}

// All that lies between G2P and P2G: the particle moves with the flow, deforms, and pushes back.
static __device__ __forceinline__ Contribution move_particle(const Model *model,
                                                             const Substep *step, int index,
                                                             float4 point, Flow flow, float mass) {
    Vec3 x = advect(model, position(point), flow.v);
    float J = water_volume(point.w, flow.C);
    __stcs(&step->points[index],
           make_float4(x.x, x.y, x.z, J)); // streaming: L2 keeps the grid instead
    Mat3 A = water_affine(model->stiffness, flow.C, J);
    return make_contribution(x, flow.v, A, mass, step->per_range);
}
