// G2P's arithmetic. A node's weight is a product of three factors, so the 27 nodes can be summed
// along z, then y, then x: about 200 operations in place of 500.
#pragma once

#include "pages.cuh"

typedef struct {
    Vec3 v;
    Mat3 C;
} Flow;

typedef struct {
    Spline x, y, z;
} Stencil;

static __device__ __forceinline__ Stencil stencil_at(Vec3 x) {
    return Stencil{spline_at(x.x), spline_at(x.y), spline_at(x.z)};
}

// The number in the grid of one of the 27. It is a sum over the axes, so they share their terms.
static __device__ __forceinline__ unsigned stencil_node(int n, const Stencil *s, int node) {
    return node_number(n, s->x.base + node / 9, 0, 0) +
           node_number(n, 0, s->y.base + node / 3 % 3, 0) +
           node_number(n, 0, 0, s->z.base + node % 3);
}

// a + b * s in one rounding. Left to itself the compiler may fuse some and not others.
static __device__ __forceinline__ Vec3 fused_add(Vec3 a, Vec3 b, float s) {
    return vec3(fmaf(b.x, s, a.x), fmaf(b.y, s, a.y), fmaf(b.z, s, a.z));
}

static __device__ __forceinline__ Vec3 weighted_sum(const Vec3 v[3], const float w[3]) {
    return fused_add(fused_add(scale(v[2], w[2]), v[0], w[0]), v[1], w[1]);
}

// The first moment: the same sum, with each node's offset from the middle one (-1, 0, 1) as a
// factor.
static __device__ __forceinline__ Vec3 weighted_moment(const Vec3 v[3], const float w[3]) {
    return fused_add(scale(v[2], w[2]), v[0], -w[0]);
}

// A column of C: the moment, taken about the particle and not about the middle node.
static __device__ __forceinline__ Vec3 gradient(Vec3 moment, Vec3 v, const Spline *along) {
    return scale(fused_add(moment, v, 1.0f - along->f), INVERSE_MOMENT);
}

// The velocity of the stencil's node (i, j, k) is at i * I_STRIDE + j * J_STRIDE + k, with x and y
// side by side so that one load fetches both.
template <int I_STRIDE, int J_STRIDE>
static __device__ __forceinline__ Flow interpolate(const Stencil *s, const float2 *xy,
                                                   const float *z) {
    Vec3 plane_sum[3], plane_moment_y[3], plane_moment_z[3];
#pragma unroll
    for (int i = 0; i < 3; i++) {
        Vec3 row_sum[3], row_moment[3];
#pragma unroll
        for (int j = 0; j < 3; j++) {
            Vec3 row[3];
#pragma unroll
            for (int k = 0; k < 3; k++) {
                int node = i * I_STRIDE + j * J_STRIDE + k;
                float2 pair = xy[node];
                row[k] = vec3(pair.x, pair.y, z[node]);
            }
            row_sum[j] = weighted_sum(row, s->z.w);
            row_moment[j] = weighted_moment(row, s->z.w);
        }
        plane_sum[i] = weighted_sum(row_sum, s->y.w);
        plane_moment_y[i] = weighted_moment(row_sum, s->y.w);
        plane_moment_z[i] = weighted_sum(row_moment, s->y.w);
    }
    Vec3 v = weighted_sum(plane_sum, s->x.w);
    return Flow{v, mat3(gradient(weighted_moment(plane_sum, s->x.w), v, &s->x),
                        gradient(weighted_sum(plane_moment_y, s->x.w), v, &s->y),
                        gradient(weighted_sum(plane_moment_z, s->x.w), v, &s->z))};
}

// From a whole grid of velocities in global memory. A rare caller can spare its registers by not
// unrolling the loads.
template <int UNROLL = 27>
static __device__ __forceinline__ Flow gather_from_floats(const float4 *grid, int n,
                                                          const Stencil *s) {
    float2 xy[27];
    float z[27];
#pragma unroll UNROLL
    for (int node = 0; node < 27; node++) {
        float4 v = grid[stencil_node(n, s, node)];
        xy[node] = make_float2(v.x, v.y);
        z[node] = v.z;
    }
    return interpolate<9, 3>(s, xy, z);
}
