#include "camera.h"

#include "common/cuda_check.h"

#include <math.h>

typedef struct {
    float3 left, up, forward;
} Axes;

static Axes axes_of(Camera camera) {
    float sin_yaw = sinf(camera.yaw);
    float cos_yaw = cosf(camera.yaw);
    float sin_pitch = sinf(camera.pitch);
    float cos_pitch = cosf(camera.pitch);
    return {
        .left = {cos_yaw, 0, -sin_yaw},
        .up = {-sin_yaw * sin_pitch, cos_pitch, -cos_yaw * sin_pitch},
        .forward = {sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch},
    };
}

void camera_advance(Camera *camera, float distance) {
    float3 forward = axes_of(*camera).forward;
    camera->eye.x += distance * forward.x;
    camera->eye.y += distance * forward.y;
    camera->eye.z += distance * forward.z;
}

static __device__ float dot(float3 a, float3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static __global__ void transform(const Sphere *world, Sphere *seen, int count, float3 eye,
                                 Axes axes) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= count) {
        return;
    }
    Sphere sphere = world[index];
    float3 offset = make_float3(sphere.x - eye.x, sphere.y - eye.y, sphere.z - eye.z);
    sphere.x = dot(offset, axes.left);
    sphere.y = dot(offset, axes.up);
    sphere.z = dot(offset, axes.forward);
    seen[index] = sphere;
}

void camera_transform(Camera camera, const Sphere *world, Sphere *seen, int count) {
    transform<<<count / 256 + 1, 256>>>(world, seen, count, camera.eye, axes_of(camera));
    CUDA_CHECK(cudaGetLastError());
}
