// Three-vectors and 3x3 matrices, for kernels and for plain C alike.
// Fields have names, not indices, so the compiler can always keep them in registers.
#pragma once

#include <math.h>

#ifdef __CUDACC__
#define MODEL_FUNCTION static __host__ __device__ __forceinline__
#else
#define MODEL_FUNCTION static inline __attribute__((always_inline))
#endif

typedef struct {
    float x, y, z;
} Vec3;

typedef struct {
    Vec3 x, y, z; // columns: in a velocity gradient, x is how the velocity changes along x
} Mat3;

MODEL_FUNCTION Vec3 vec3(float x, float y, float z) {
    Vec3 v = {x, y, z};
    return v;
}

MODEL_FUNCTION Vec3 add(Vec3 a, Vec3 b) {
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

MODEL_FUNCTION Vec3 subtract(Vec3 a, Vec3 b) {
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

MODEL_FUNCTION Vec3 scale(Vec3 a, float s) {
    return vec3(a.x * s, a.y * s, a.z * s);
}

// a + b * s
MODEL_FUNCTION Vec3 add_scaled(Vec3 a, Vec3 b, float s) {
    return vec3(a.x + b.x * s, a.y + b.y * s, a.z + b.z * s);
}

MODEL_FUNCTION float dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

MODEL_FUNCTION Vec3 cross(Vec3 a, Vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

MODEL_FUNCTION float length(Vec3 a) {
    return sqrtf(dot(a, a));
}

MODEL_FUNCTION Vec3 normalize(Vec3 a) {
    return scale(a, 1.0f / length(a));
}

// A NaN comes out as `low`, so a clamped value is always safe to index with.
MODEL_FUNCTION float clamp(float value, float low, float high) {
#ifdef __CUDA_ARCH__
    return fminf(fmaxf(value, low), high); // two instructions, but on a CPU two calls
#else
    float raised = value > low ? value : low;
    return raised < high ? raised : high;
#endif
}

MODEL_FUNCTION Vec3 clamp_each(Vec3 a, float low, float high) {
    return vec3(clamp(a.x, low, high), clamp(a.y, low, high), clamp(a.z, low, high));
}

MODEL_FUNCTION Mat3 mat3(Vec3 x, Vec3 y, Vec3 z) {
    Mat3 m = {x, y, z};
    return m;
}

// s times the identity
MODEL_FUNCTION Mat3 diagonal(float s) {
    return mat3(vec3(s, 0, 0), vec3(0, s, 0), vec3(0, 0, s));
}

// m + s times the identity
MODEL_FUNCTION Mat3 add_diagonal(Mat3 m, float s) {
    m.x.x += s;
    m.y.y += s;
    m.z.z += s;
    return m;
}

// a + b * s
MODEL_FUNCTION Mat3 add_scaled_matrix(Mat3 a, Mat3 b, float s) {
    return mat3(add_scaled(a.x, b.x, s), add_scaled(a.y, b.y, s), add_scaled(a.z, b.z, s));
}

MODEL_FUNCTION Mat3 scale_matrix(Mat3 m, float s) {
    return mat3(scale(m.x, s), scale(m.y, s), scale(m.z, s));
}

// m times the diagonal matrix of s
MODEL_FUNCTION Mat3 scale_columns(Mat3 m, Vec3 s) {
    return mat3(scale(m.x, s.x), scale(m.y, s.y), scale(m.z, s.z));
}

MODEL_FUNCTION Mat3 outer(Vec3 a, Vec3 b) {
    return mat3(scale(a, b.x), scale(a, b.y), scale(a, b.z));
}

MODEL_FUNCTION Vec3 transform(Mat3 m, Vec3 v) {
    return add_scaled(add_scaled(scale(m.x, v.x), m.y, v.y), m.z, v.z);
}

MODEL_FUNCTION Mat3 multiply(Mat3 a, Mat3 b) {
    return mat3(transform(a, b.x), transform(a, b.y), transform(a, b.z));
}

MODEL_FUNCTION Mat3 transpose(Mat3 m) {
    return mat3(vec3(m.x.x, m.y.x, m.z.x), vec3(m.x.y, m.y.y, m.z.y), vec3(m.x.z, m.y.z, m.z.z));
}

MODEL_FUNCTION float trace(Mat3 m) {
    return m.x.x + m.y.y + m.z.z;
}

// The sum of the squares of all nine entries.
MODEL_FUNCTION float squared_size(Mat3 m) {
    return dot(m.x, m.x) + dot(m.y, m.y) + dot(m.z, m.z);
}

MODEL_FUNCTION float determinant(Mat3 m) {
    return dot(m.x, cross(m.y, m.z));
}
