// The rungs keep their eye at the origin. To look from elsewhere, we move the spheres instead.
#pragma once

#include "raytrace.h"

// All zero is the view that the scene's file describes.
typedef struct {
    float3 eye;
    float yaw, pitch; // in radians, to the left and up
} Camera;

// Moves the eye along its line of sight.
void camera_advance(Camera *camera, float distance);

// Writes the spheres as the camera sees them. Both arrays are in device memory.
void camera_transform(Camera camera, const Sphere *world, Sphere *seen, int count);
