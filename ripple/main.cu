// ripple: a two-dimensional grid of threads draws an animation.
#include "ripple.h"

#include "common/common.h"

typedef struct {
    RungInfo info;
    RippleLauncher *launch;
} Rung;

static const Rung rungs[] = {
    {{"per_pixel", RUNG, "a thread for each pixel, in blocks of 16 x 16"}, launch_per_pixel},
    {{"fast_math", RUNG, "the hardware's approximate root, cosine and division"}, launch_fast_math},
    {{"wide_stores", RUNG, "four pixels for each thread, in one store"}, launch_wide_stores},
};

typedef struct {
    Size size;
    size_t bytes;
    uchar4 *on_device;
    Pixel *on_host;
} Frame;

static void draw(const Rung *rung, const Frame *frame, int tick) {
    rung->launch(frame->on_device, frame->size, tick);
    CUDA_CHECK(cudaMemcpy(frame->on_host, frame->on_device, frame->bytes, cudaMemcpyDeviceToHost));
}

static void run_ladder(const Frame *frame, int tick) {
    size_t count = pixel_count(frame->size);
    Pixel *reference = (Pixel *)host_alloc(count, sizeof(Pixel));
    ripple_reference(reference, frame->size, tick);
    double limit_us = ceiling_memset_us(frame->on_device, frame->bytes);

    for (int i = 0; i < COUNT_OF(rungs); i++) {
        const Rung *rung = &rungs[i];
        if (!lesson_should_run(&rung->info, (double)count)) {
            continue;
        }
        device_poison_pixels(frame->on_device, frame->bytes);
        draw(rung, frame, tick);
        Row row = {
            .rung = &rung->info,
            .check = compare_pixels(frame->on_host, reference, count, 1, 0),
            .bytes = (double)frame->bytes,
            .limit_us = limit_us,
        };
        Timer timer = timer_for_row(&row);
        while (timer_next_sample(&timer)) {
            rung->launch(frame->on_device, frame->size, tick);
        }
        report_row(&row);
    }
    free(reference);
}

static void show_window(const Frame *frame, int frames) {
    int current = rungs_last_chosen();
    Input input;
    viewer_open("ripple", frame->size);
    for (int tick = 1; viewer_poll(&input) && (frames == 0 || tick <= frames);) {
        if (input.next_rung) {
            current = rungs_next(current);
        }
        draw(&rungs[current], frame, tick);
        viewer_set_title("ripple: %s, frame %d", rungs[current].info.name, tick);
        viewer_present(frame->on_host);
        tick += input.paused ? 0 : 1;
    }
    viewer_close();
}

static void write_frames(const Frame *frame, int frames, const char *path) {
    if (frames == 1) { // The ladder has just drawn it.
        record_still(path, frame->on_host, frame->size);
        return;
    }
    Recorder recorder = recorder_open(path, frame->size);
    for (int tick = 1; tick <= frames; tick++) {
        if (recorder_wants(&recorder, tick == frames)) {
            draw(&rungs[rungs_last_chosen()], frame, tick);
            recorder_add(&recorder, frame->on_host);
        }
        progress_show("drawing", tick, frames);
    }
    recorder_close(&recorder);
}

int main(int argc, char **argv) {
    Size size = {1024, 1024};
    const Flag flags[] = {
        flag_size("size", &size, "of the picture (default 1024; 8192 with --bench)"),
    };
    const Lesson lesson = {
        .name = "ripple",
        .about = "A two-dimensional grid of threads draws an animation.",
        .examples = "  ripple --size 1050\n"
                    "  ripple --frames 44 --out ripple.gif\n",
        .rungs = {rungs, COUNT_OF(rungs), sizeof(Rung)},
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .draws = true,
    };
    Options options = lesson_start(&lesson, argc, argv);
    if (options.bench && !flag_given("size")) {
        size = {8192, 8192};
    }
    int frames = options.frames > 0 ? options.frames : 1;
    fact_integer(report_problem(), "width", size.width);
    fact_integer(report_problem(), "height", size.height);

    Frame frame = {.size = size, .bytes = pixel_count(size) * sizeof(Pixel)};
    device_require_memory(2.0 * (double)frame.bytes, (double)frame.bytes);
    frame.on_host = (Pixel *)host_alloc(pixel_count(size), sizeof(Pixel));
    CUDA_CHECK(cudaMalloc(&frame.on_device, frame.bytes));

    run_ladder(&frame, frames);
    if (options.window) {
        show_window(&frame, options.frames);
    } else {
        write_frames(&frame, frames, options.out);
    }

    CUDA_CHECK(cudaFree(frame.on_device));
    free(frame.on_host);
    return report_close();
}
