// raytrace_spheres: a better memory buys a little, and testing fewer spheres buys a lot.
#include "expected.h"
#include "problem.h"
#include "show.h"

#include "common/common.h"

static const Rung rungs[] = {
    {{"global", RUNG, "every pixel tests every sphere, read from global memory", 1e11, 3e8},
     launch_global},
    {{"constant", RUNG, "the same, from constant memory", 1e11, 3e8},
     launch_constant,
     MOST_CONSTANT_SPHERES},
    {{"shared", RUNG, "the same, from shared memory, a batch at a time", 1e11, 3e8}, launch_shared},
    {{"tile_culling", RUNG, "a block keeps only the spheres that its tile can see", 1e13, 2e10},
     launch_tile_culling},
    {{"binned", RUNG, "each sphere signs into the tiles that it covers"}, launch_binned},
    {{"ragged_edge", UNSAFE_BUG,
      "Threads beyond the picture's edge write pixels too.\n"
      "The grid is rounded up to whole blocks, so each thread must check its x and y."},
     launch_ragged_edge},
    {{"bad_early_out", BUG,
      "A short cut compares a squared distance with a plain one.\n"
      "It skips spheres that are in front. Square both sides, or neither."},
     launch_bad_early_out},
};

// Returns the last rung that ran, or -1.
static int run_ladder(const Frame *frame, Scene scene, DeviceScene on_device, uint64_t seed) {
    Expected expected = expected_picture(scene, frame->size, seed);
    double limit_us = ceiling_memset_us(frame->on_device, frame->bytes);
    int last = -1;

    for (int i = 0; i < COUNT_OF(rungs); i++) {
        const Rung *rung = &rungs[i];
        if (rung_is_chosen(&rung->info) && !scene_fits(rung, scene.count)) {
            report_skipped(&rung->info, "%d spheres do not fit in constant memory, which holds %d",
                           scene.count, rung->most_spheres);
            continue;
        }
        if (!lesson_should_run(&rung->info, (double)pixel_count(frame->size) * scene.count)) {
            continue;
        }
        device_poison_pixels(frame->on_device, frame->bytes);
        draw(rung, frame, on_device);
        Row row = {
            .rung = &rung->info,
            .check = expected_compare(&expected, frame->on_host),
            .bytes = (double)(frame->bytes + scene.count * sizeof(Sphere)),
            .limit_us = limit_us,
        };
        Timer timer = timer_for_row(&row);
        while (timer_next_sample(&timer)) {
            rung->launch(frame->on_device, frame->size, on_device);
        }
        report_row(&row);
        last = i;
    }
    expected_free(&expected);
    return last;
}

static void trace(Scene scene, Size size, const Options *options) {
    Frame frame = {.size = size, .bytes = pixel_count(size) * sizeof(Pixel)};
    size_t scene_bytes = scene.count * sizeof(Sphere);
    size_t workspace_bytes = binned_workspace_bytes(scene.count, size);
    // The host also holds the reference's picture, and the device the spheres as a camera sees
    // them.
    device_require_memory(2.0 * (double)frame.bytes,
                          (double)(frame.bytes + 2 * scene_bytes + workspace_bytes));

    DeviceScene on_device = {.count = scene.count};
    frame.on_host = (Pixel *)host_alloc(pixel_count(size), sizeof(Pixel));
    CUDA_CHECK(cudaMalloc(&frame.on_device, frame.bytes));
    CUDA_CHECK(cudaMalloc(&on_device.spheres, scene_bytes));
    CUDA_CHECK(cudaMalloc(&on_device.workspace, workspace_bytes));
    CUDA_CHECK(cudaMemcpy(on_device.spheres, scene.spheres, scene_bytes, cudaMemcpyHostToDevice));

    int last = run_ladder(&frame, scene, on_device, options->seed);
    if (last >= 0) {
        show(rungs, last, &frame, scene, on_device, options);
    }

    CUDA_CHECK(cudaFree(on_device.workspace));
    CUDA_CHECK(cudaFree(on_device.spheres));
    CUDA_CHECK(cudaFree(frame.on_device));
    free(frame.on_host);
}

int main(int argc, char **argv) {
    Size size = {};
    long long count = 0;
    const char *save_path = NULL;
    const Flag flags[] = {
        flag_size("size", &size, "of the picture (default 1280x960; 2560x1920 with --bench)"),
        flag_integer("spheres", &count, 1, MOST_SPHERES, "a random scene (200 with --bench)"),
        flag_text("save-scene", &save_path, "FILE", "write the scene as a sphere file"),
    };
    const Lesson lesson = {
        .name = "raytrace_spheres",
        .about = "Traces the spheres of FILE: a count, then x y z radius red green blue for each.\n"
                 "In the window, drag to look around and scroll to move.",
        .examples = "  raytrace_spheres assets/sunflower.in\n"
                    "  raytrace_spheres --spheres 1e6 --size 2560x1920 --out million.png\n"
                    "  raytrace_spheres --spheres 50 --seed 7 --save-scene mine.in\n",
        .rungs = {rungs, COUNT_OF(rungs), sizeof(Rung)},
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .file_usage = "[FILE]",
        .most_files = 1,
        .draws = true,
    };
    Options options = lesson_start(&lesson, argc, argv);
    size = problem_size(&options, size);
    Scene scene = problem_scene(&options, (int)count, size);
    if (save_path != NULL) {
        scene_save(scene, save_path);
        report_file(save_path);
    }
    trace(scene, size, &options);
    free(scene.spheres);
    return report_close();
}
