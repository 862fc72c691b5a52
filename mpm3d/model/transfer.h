// How a particle sees the grid: the 3x3x3 nodes around it, weighted by quadratic B-splines.
#pragma once

#include "../mpm.h"

// The inverse of the weights' second moment (Hu et al. call the moment M_p). It turns weighted
// sums over the nodes into gradients.
#define INVERSE_MOMENT 4.0f

// The stencil along one axis.
typedef struct {
    int base;   // the first of three nodes
    float f;    // the particle's distance from that node, 0.5 to 1.5
    float w[3]; // the nodes' weights, which sum to 1
} Spline;

MODEL_FUNCTION Spline spline_at(float x) {
    Spline s;
    s.base = (int)(x - 0.5f); // x >= 1, so truncating is rounding down
    s.f = x - (float)s.base;
    // The outer two are (1.5 - f)^2 / 2 and (f - 0.5)^2 / 2, in two instructions each.
    const float root_half = 0.70710678f;
    float below = fmaf(s.f, -root_half, 1.5f * root_half);
    float above = fmaf(s.f, root_half, -0.5f * root_half);
    s.w[0] = below * below;
    s.w[1] = 0.75f - (s.f - 1.0f) * (s.f - 1.0f);
    s.w[2] = above * above;
    return s;
}

MODEL_FUNCTION size_t node_count(int n) {
    return (size_t)n * n * n;
}

MODEL_FUNCTION size_t node_index(int n, int i, int j, int k) {
    return ((size_t)i * n + j) * n + k;
}

// No sound run moves a particle a whole cell in one substep. Written so that a NaN counts too.
MODEL_FUNCTION bool has_run_away(Vec3 v) {
    return !(dot(v, v) < 1.0f);
}
