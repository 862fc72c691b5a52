// constant_spheres: the book's ray tracer, timed the book's way and then kernel alone.
#include "cold_run.h"

#include "common/common.h"

static Rung rungs[] = {
    {{"global", RUNG, "the spheres are read from global memory"}, upload_global, launch_global},
    {{"constant", RUNG, "and from constant memory"}, upload_constant, launch_constant},
};

// Spheres x pixels. The reference checks every pixel, and this many take it a few seconds.
static const double MOST_TESTS = 1e10;

static void add_cold_times(Facts *facts, ColdTimes times) {
    fact_number(facts, "cold_us", times.total_us);
    fact_number(facts, "allocate_us", times.allocate_us);
    fact_number(facts, "upload_us", times.upload_us);
    fact_number(facts, "launch_us", times.launch_us);
    fact_number(facts, "download_us", times.download_us);
}

static void run_rung(const Rung *rung, Scene scene, Pixel *picture, const Pixel *reference) {
    size_t count = pixel_count(scene.size);
    size_t bytes = count * sizeof(Pixel);
    Row row = {.rung = &rung->info, .bytes = (double)bytes};
    if (!device.is_checked) {
        add_cold_times(row_facts(&row), cold_run(rung, scene, picture)); // before anything warms up
    }

    uchar4 *pixels = NULL;
    Sphere *buffer = NULL;
    CUDA_CHECK(cudaMalloc(&pixels, bytes));
    CUDA_CHECK(cudaMalloc(&buffer, scene.count * sizeof(Sphere)));
    row.limit_us = ceiling_memset_us(pixels, bytes);
    device_poison_pixels(pixels, bytes);
    rung->upload(buffer, scene.spheres, scene.count);
    rung->launch(pixels, scene.size, buffer, scene.count);
    CUDA_CHECK(cudaMemcpy(picture, pixels, bytes, cudaMemcpyDeviceToHost));
    row.check = compare_pixels(picture, reference, count, 1, 0.0005);

    Timer timer = timer_for_row(&row);
    while (timer_next_sample(&timer)) {
        rung->launch(pixels, scene.size, buffer, scene.count);
    }
    report_row(&row);
    CUDA_CHECK(cudaFree(buffer));
    CUDA_CHECK(cudaFree(pixels));
}

static void run_ladder(Scene scene, Pixel *picture) {
    Pixel *reference = (Pixel *)host_alloc(pixel_count(scene.size), sizeof(Pixel));
    spheres_reference(reference, scene.size, scene.spheres, scene.count);
    for (int i = 0; i < COUNT_OF(rungs); i++) {
        if (lesson_should_run(&rungs[i].info, 0)) {
            run_rung(&rungs[i], scene, picture, reference);
        }
    }
    free(reference);
    fact_number(report_extras(), "context_us", device.context_us);
    if (!device.is_checked) {
        report_note(
            "\nThe time is the kernel's alone. cold_us is the book's way: one run, in the four "
            "parts after it.\nThe first rung also pays for whatever happens only once.");
    }
    if (device.is_gpu) {
        report_note("Before any of that, creating the context took %.0f us.", device.context_us);
    }
}

static void show_window(Scene scene, Pixel *picture, int frames) {
    int current = rungs_last_chosen();
    Input input;
    viewer_open("constant_spheres", scene.size);
    for (int shown = 0; viewer_poll(&input) && (frames == 0 || shown < frames); shown++) {
        if (input.next_rung) {
            current = rungs_next(current);
            cold_run(&rungs[current], scene, picture);
        }
        viewer_set_title("constant_spheres: %s", rungs[current].info.name);
        viewer_present(picture);
    }
    viewer_close();
}

int main(int argc, char **argv) {
    Size size = {1024, 1024};
    long long count = 20;
    bool no_l1 = false;
    const Flag flags[] = {
        flag_integer("spheres", &count, 1, MOST_SPHERES, "how many (default 20; 200 with --bench)"),
        flag_size("size", &size, "of the picture (default 1024)"),
        flag_switch("no-l1", &no_l1, "make `global` read past the L1 cache, as old GPUs had none"),
    };
    const Lesson lesson = {
        .name = "constant_spheres",
        .about = "The book's ray tracer, with its spheres in global and in constant memory.",
        .examples = "  constant_spheres --spheres 100 --seed 7\n"
                    "  constant_spheres --bench --no-l1\n",
        .rungs = {rungs, COUNT_OF(rungs), sizeof(Rung)},
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .draws = true,
    };
    Options options = lesson_start(&lesson, argc, argv);
    if (options.bench && !flag_given("spheres")) {
        count = 200;
    }
    if (options.checked && !flag_given("size")) {
        size = {256, 256};
    }
    if (no_l1) {
        rungs[0].launch = launch_without_l1;
    }
    if ((double)pixel_count(size) * (double)count > MOST_TESTS) {
        fail_input("--size %dx%d with %lld spheres: expected at most %.0e spheres x pixels",
                   size.width, size.height, count, MOST_TESTS);
    }
    fact_integer(report_problem(), "spheres", count);
    fact_integer(report_problem(), "width", size.width);
    fact_integer(report_problem(), "height", size.height);
    fact_boolean(report_problem(), "l1", !no_l1);

    double bytes = (double)(pixel_count(size) * sizeof(Pixel));
    device_require_memory(2 * bytes, bytes);
    Scene scene = {size, random_spheres((int)count, options.seed), (int)count};
    Pixel *picture = (Pixel *)host_alloc(pixel_count(size), sizeof(Pixel));

    run_ladder(scene, picture);
    if (options.window) {
        show_window(scene, picture, options.frames);
    } else {
        record_still(options.out, picture, size);
    }

    free(picture);
    free(scene.spheres);
    return report_close();
}
