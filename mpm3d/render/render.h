// Draws the particles on the device, in three steps:
//   splat.cu   finds the nearest particle at every sample, with one atomicMin
//   light.cu   blurs the particles into a coarse fog, and finds how much light reaches each voxel
//   shade.cu   colours each pixel, taking smooth normals and soft shadows from the fog
#pragma once

#include "../mpm.h"
#include "common/picture.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    float yaw, pitch; // degrees around and above
    float zoom;       // 1 shows the whole box
} Camera;

#define RADIANS_PER_DEGREE 0.017453292f
#define MIN_PITCH 1.0f
#define MAX_PITCH 89.0f
#define MIN_ZOOM 0.5f
#define MAX_ZOOM 4.0f

typedef enum { BY_MATERIAL, BY_SPEED, BY_PRESSURE, COLORING_COUNT } Coloring;

typedef struct {
    Camera camera;
    Coloring coloring;
    float spacing;               // between neighbouring particles at rest; the box is 1 wide
    unsigned colors[MAX_BODIES]; // 0xRRGGBB
} Look;

typedef struct Renderer Renderer;

// Each pixel averages samples x samples points, which smooths the edges.
size_t renderer_bytes(Size size, int samples);
Renderer *create_renderer(Size size, int samples);
void destroy_renderer(Renderer *renderer);

// `particles` and `pixels` are in device memory.
void draw(Renderer *renderer, const Model *model, const Look *look, const Particle *particles,
          Pixel *pixels);

#ifdef __cplusplus
}
#endif
