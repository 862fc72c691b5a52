#include "show.h"

#include "camera.h"

#include "common/common.h"

#include <math.h>

typedef struct {
    const Frame *frame;
    const Sphere *world; // in device memory, as loaded
    DeviceScene seen;    // and as the camera sees them
    float scale;         // the spheres' mean distance, so that moves suit any unit of length
} Stage;

void draw(const Rung *rung, const Frame *frame, DeviceScene scene) {
    rung->launch(frame->on_device, frame->size, scene);
    CUDA_CHECK(cudaMemcpy(frame->on_host, frame->on_device, frame->bytes, cudaMemcpyDeviceToHost));
}

bool scene_fits(const Rung *rung, int count) {
    return rung->most_spheres == 0 || count <= rung->most_spheres;
}

static void draw_from(Camera camera, const Rung *rung, const Stage *stage) {
    camera_transform(camera, stage->world, stage->seen.spheres, stage->seen.count);
    draw(rung, stage->frame, stage->seen);
}

// Tab passes over a rung that cannot hold the scene, or that would freeze the window.
static bool is_usable(const Rung *rung, const Stage *stage) {
    double tests = (double)pixel_count(stage->frame->size) * stage->seen.count;
    double limit = device.is_gpu ? rung->info.gpu_limit : rung->info.sim_limit;
    bool is_quick = limit == 0 || tests <= limit || rung_is_named(&rung->info);
    return is_quick && scene_fits(rung, stage->seen.count);
}

static void steer(Camera *camera, const Input *input, float scale) {
    // The picture follows the pointer. It is about one radian high.
    const float straight_up = (float)M_PI / 2;
    camera->yaw += (float)input->drag_x;
    camera->pitch = fminf(fmaxf(camera->pitch - (float)input->drag_y, -straight_up), straight_up);
    camera_advance(camera, 0.05f * scale * (float)input->scroll);
}

static void show_window(const Rung *rungs, int current, const Stage *stage, int frames) {
    Camera camera = {};
    Input input;
    viewer_open("raytrace_spheres", stage->frame->size);
    for (int shown = 0; viewer_poll(&input) && (frames == 0 || shown < frames); shown++) {
        if (input.next_rung) {
            do {
                current = rungs_next(current);
            } while (!is_usable(&rungs[current], stage));
        }
        if (!input.paused) {
            steer(&camera, &input, stage->scale);
            double start = wall_seconds();
            draw_from(camera, &rungs[current], stage);
            viewer_set_title("raytrace_spheres: %s, %.2f ms a frame%s", rungs[current].info.name,
                             1000 * (wall_seconds() - start), device.is_gpu ? "" : " (CPU time)");
        }
        viewer_present(stage->frame->on_host);
    }
    viewer_close();
}

// The eye swings round the scene to either side, and is back at the origin in the last frame.
static void write_film(const Rung *rung, const Stage *stage, int frames, const char *path) {
    Recorder recorder = recorder_open(path, stage->frame->size);
    for (int number = 1; number <= frames; number++) {
        if (recorder_wants(&recorder, number == frames)) {
            float swing = sinf(2 * (float)M_PI * (float)(number % frames) / (float)frames);
            Camera camera = {.eye = {0, 0, stage->scale}, .yaw = 0.4f * swing};
            camera_advance(&camera, -stage->scale);
            draw_from(camera, rung, stage);
            recorder_add(&recorder, stage->frame->on_host);
        }
        progress_show("drawing", number, frames);
    }
    recorder_close(&recorder);
}

static float mean_distance(Scene scene) {
    double sum = 0;
    for (int i = 0; i < scene.count; i++) {
        Sphere sphere = scene.spheres[i];
        sum += fmaxf(hypotf(hypotf(sphere.x, sphere.y), sphere.z), sphere.radius);
    }
    return scene.count > 0 ? (float)(sum / scene.count) : 1;
}

void show(const Rung *rungs, int first, const Frame *frame, Scene scene, DeviceScene on_device,
          const Options *options) {
    if (!options->window && options->frames <= 1) {
        record_still(options->out, frame->on_host, frame->size);
        return;
    }
    Stage stage = {frame, on_device.spheres, on_device, mean_distance(scene)};
    CUDA_CHECK(cudaMalloc(&stage.seen.spheres, scene.count * sizeof(Sphere)));
    if (options->window) {
        show_window(rungs, first, &stage, options->frames);
    } else {
        write_film(&rungs[first], &stage, options->frames, options->out);
    }
    CUDA_CHECK(cudaFree(stage.seen.spheres));
}
