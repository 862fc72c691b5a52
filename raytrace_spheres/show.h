// What follows the ladder: a window to move about in, a picture, or a film.
#pragma once

#include "raytrace.h"

#include "common/lesson.h"

// Launches the rung and copies its picture to the host.
void draw(const Rung *rung, const Frame *frame, DeviceScene scene);

bool scene_fits(const Rung *rung, int count);

// Starts with rungs[first], whose picture the frame already holds.
void show(const Rung *rungs, int first, const Frame *frame, Scene scene, DeviceScene on_device,
          const Options *options);
