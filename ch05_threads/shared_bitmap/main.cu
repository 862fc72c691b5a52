// shared_bitmap: a picture that is right only if the threads of a block wait for each other.
#include "shared_bitmap.h"

#include "common/common.h"

typedef struct {
    RungInfo info;
    BitmapLauncher *launch;
} Rung;

static const Rung rungs[] = {
    {{"book", RUNG, "write tile[tx][ty], wait, read the opposite entry"}, launch_book},
    {{"conflict_free", RUNG, "tile[ty][tx]: a warp's words are in 32 banks"}, launch_conflict_free},
    {{"missing_barrier", BUG,
      "Threads read the tile before their partners have written it.\n"
      "They draw what an earlier block left there, dark or bright. Add __syncthreads()."},
     launch_missing_barrier},
    {{"uninitialised", BUG,
      "The kernel adds to the tile as if shared memory started at zero.\n"
      "Nothing clears it. Write each entry before any thread reads it."},
     launch_uninitialised},
    {{"prefilled", BUG,
      "The tile is first filled with 255, but the second barrier is missing.\n"
      "Every early read finds 255, so all errors are bright. Add __syncthreads()."},
     launch_prefilled},
    {{"one_thread_fills", BUG,
      "As prefilled, but only the thread with global offset 0 fills the tile.\n"
      "The loop is fine, but each block has its own tile, so only one block's is filled."},
     launch_one_thread_fills},
};

enum { LEVELS_ALLOWED = 1 };

typedef struct {
    Size size;
    size_t bytes;
    uchar4 *on_device;
    Pixel *on_host;
} Frame;

static void draw(const Rung *rung, const Frame *frame) {
    rung->launch(frame->on_device, frame->size);
    CUDA_CHECK(cudaMemcpy(frame->on_host, frame->on_device, frame->bytes, cudaMemcpyDeviceToHost));
}

static void count_errors(Row *row, const Pixel *pixels, const Pixel *reference, size_t count) {
    long long too_bright = 0;
    long long too_dark = 0;
    for (size_t i = 0; i < count; i++) {
        int difference = pixels[i].green - reference[i].green;
        too_bright += difference > LEVELS_ALLOWED;
        too_dark += difference < -LEVELS_ALLOWED;
    }
    fact_integer(row_facts(row), "too_bright", too_bright);
    fact_integer(row_facts(row), "too_dark", too_dark);
}

// Leaves the last row's picture in frame->on_host.
static void run_ladder(const Frame *frame) {
    size_t count = pixel_count(frame->size);
    Pixel *reference = (Pixel *)host_alloc(count, sizeof(Pixel));
    bitmap_reference(reference, frame->size);
    double limit_us = ceiling_memset_us(frame->on_device, frame->bytes);

    for (int i = 0; i < COUNT_OF(rungs); i++) {
        const Rung *rung = &rungs[i];
        if (!lesson_should_run(&rung->info, (double)count)) {
            continue;
        }
        device_poison_pixels(frame->on_device, frame->bytes);
        draw(rung, frame);
        Row row = {
            .rung = &rung->info,
            .check = compare_pixels(frame->on_host, reference, count, LEVELS_ALLOWED, 0),
            .bytes = (double)frame->bytes,
            .limit_us = limit_us,
        };
        if (rung->info.kind == BUG) {
            count_errors(&row, frame->on_host, reference, count);
        }
        Timer timer = timer_for_row(&row);
        while (timer_next_sample(&timer)) {
            rung->launch(frame->on_device, frame->size);
        }
        report_row(&row);
    }
    free(reference);
}

static void show_window(const Frame *frame, int frames) {
    int current = rungs_last_chosen();
    Input input;
    viewer_open("shared_bitmap", frame->size);
    for (int shown = 0; viewer_poll(&input) && (frames == 0 || shown < frames); shown++) {
        if (input.next_rung) {
            current = rungs_next(current);
            draw(&rungs[current], frame);
        }
        viewer_set_title("shared_bitmap: %s", rungs[current].info.name);
        viewer_present(frame->on_host);
    }
    viewer_close();
}

int main(int argc, char **argv) {
    Size size = {1024, 1024};
    const Flag flags[] = {
        flag_size("size", &size, "in multiples of 16 (default 1024; 4096 with --bench)"),
    };
    const Lesson lesson = {
        .name = "shared_bitmap",
        .about = "A picture that is right only if the threads of a block wait for each other.",
        .examples = "  shared_bitmap --bug missing_barrier\n"
                    "  shared_bitmap --profile --size 64\n",
        .rungs = {rungs, COUNT_OF(rungs), sizeof(Rung)},
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .draws = true,
    };
    Options options = lesson_start(&lesson, argc, argv);
    if (options.bench && !flag_given("size")) {
        size = {4096, 4096};
    }
    if (size.width % TILE != 0 || size.height % TILE != 0) {
        fail_input("--size %dx%d: expected multiples of %d, as every tile must be whole",
                   size.width, size.height, TILE);
    }
    fact_integer(report_problem(), "width", size.width);
    fact_integer(report_problem(), "height", size.height);

    Frame frame = {.size = size, .bytes = pixel_count(size) * sizeof(Pixel)};
    device_require_memory(2.0 * (double)frame.bytes, (double)frame.bytes);
    frame.on_host = (Pixel *)host_alloc(pixel_count(size), sizeof(Pixel));
    CUDA_CHECK(cudaMalloc(&frame.on_device, frame.bytes));

    run_ladder(&frame);
    if (options.window) {
        show_window(&frame, options.frames);
    } else {
        record_still(options.out, frame.on_host, size);
    }

    CUDA_CHECK(cudaFree(frame.on_device));
    free(frame.on_host);
    return report_close();
}
