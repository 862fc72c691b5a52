// Which scene to draw, and how large, as the command line says.
#pragma once

#include "scene/scene.h"

#include "common/lesson.h"

#ifdef __cplusplus
extern "C" {
#endif

Size problem_size(const Options *options, Size given);

// Loads or generates the scene, and describes it in the report.
Scene problem_scene(const Options *options, int given_count, Size size);

#ifdef __cplusplus
}
#endif
