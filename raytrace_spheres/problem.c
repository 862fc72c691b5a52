#include "problem.h"

#include "common/fail.h"
#include "common/paths.h"
#include "common/progress.h"
#include "common/report.h"

#include <stdlib.h>

enum { BENCH_SPHERES = 200, BUG_SPHERES = 30 };

Size problem_size(const Options *options, Size given) {
    if (flag_given("size")) {
        return given;
    }
    if (options->bench) {
        return (Size){2560, 1920};
    }
    if (options->checked || options->bug != NULL) {
        return (Size){200, 150}; // quick, and no multiple of 32
    }
    return (Size){1280, 960};
}

static Scene load_timed(const char *path) {
    double start = wall_seconds();
    Scene scene = scene_load(path);
    fact_number(report_extras(), "load_us", 1e6 * (wall_seconds() - start));
    return scene;
}

static Scene choose_scene(const Options *options, int given_count, Size size) {
    if (options->file_count > 0 && flag_given("spheres")) {
        fail_input("%s and --spheres do not go together: leave one out", options->files[0]);
    }
    if (options->file_count > 0) {
        return load_timed(options->files[0]);
    }
    if (flag_given("spheres")) {
        return scene_random(given_count, size, options->seed);
    }
    if (options->bench || options->bug != NULL) {
        return scene_random(options->bench ? BENCH_SPHERES : BUG_SPHERES, size, options->seed);
    }
    char *path = asset_path("sphere.in");
    Scene scene = load_timed(path);
    free(path);
    return scene;
}

Scene problem_scene(const Options *options, int given_count, Size size) {
    Scene scene = choose_scene(options, given_count, size);
    fact_integer(report_problem(), "spheres", scene.count);
    fact_integer(report_problem(), "width", size.width);
    fact_integer(report_problem(), "height", size.height);
    return scene;
}
