// image_pipeline: filters in a row, and what it costs to move the pixels between them.
#include "files/images.h"
#include "pipeline.h"

#include "common/common.h"

typedef struct {
    RungInfo info;
    PipelineLauncher *launch;
    PipelineLauncher *kernels; // the same launches, with no copies between them
} Rung;

static const Rung rungs[] = {
    {{"round_trip", RUNG, "back to the host after each step"}, launch_round_trip, launch_on_device},
    {{"on_device", RUNG, "results stay on the device"}, launch_on_device, launch_on_device},
    {{"fused", RUNG, "one kernel, in shared memory"}, launch_fused, launch_fused},
};

static void run_with_transfers(const Rung *rung, const Job *job) {
    CUDA_CHECK(cudaMemcpy(job->input, job->host_input, job->bytes, cudaMemcpyHostToDevice));
    rung->launch(job);
    CUDA_CHECK(cudaMemcpy(job->host_output, job->output, job->bytes, cudaMemcpyDeviceToHost));
}

static void time_rung(const Rung *rung, const Job *job, Row *row) {
    Timer timer = timer_for_row(row);
    while (timer_next_sample(&timer)) {
        rung->kernels(job);
    }
    if (row->timing.median_us > 0) {
        Timing whole = {};
        timer = timer_for(&whole);
        while (timer_next_sample(&timer)) {
            run_with_transfers(rung, job);
        }
        fact_integer(row_facts(row), "with_transfers_us", llround(whole.median_us));
    }
}

static void run_ladder(const Job *job) {
    size_t count = stack_pixels(job->stack);
    Pixel *reference = (Pixel *)host_alloc(count, sizeof(Pixel));
    pipeline_reference(job->pipeline, job->host_input, reference, job->stack);
    double limit_us = ceiling_copy_us(2.0 * (double)job->bytes);

    for (int i = 0; i < COUNT_OF(rungs); i++) {
        const Rung *rung = &rungs[i];
        if (!lesson_should_run(&rung->info, (double)count)) {
            continue;
        }
        device_poison_pixels(job->scratch, job->bytes);
        device_poison_pixels(job->output, job->bytes);
        run_with_transfers(rung, job);
        Row row = {
            .rung = &rung->info,
            .check = compare_pixels(job->host_output, reference, count, 0, 0),
            .bytes = 2.0 * (double)job->bytes,
            .limit_us = limit_us,
        };
        time_rung(rung, job, &row);
        report_row(&row);
    }
    free(reference);
}

static void show_window(const Job *job, int frames) {
    int current = rungs_last_chosen();
    int count = job->stack.count;
    int image = 0;
    Input input;
    viewer_open("image_pipeline", job->stack.size);
    for (int frame = 0; viewer_poll(&input) && (frames == 0 || frame < frames); frame++) {
        if (input.next_rung) {
            current = rungs_next(current);
            run_with_transfers(&rungs[current], job);
        }
        image = (image + input.arrow_x % count + count) % count;
        viewer_set_title("image_pipeline: %s, image %d of %d", rungs[current].info.name, image + 1,
                         count);
        viewer_present(job->host_output + image * pixel_count(job->stack.size));
    }
    viewer_close();
}

int main(int argc, char **argv) {
    const char *steps = "grey,blur,edges";
    Size size = {0, 0};
    const Flag flags[] = {
        flag_text("steps", &steps, "STEP[,STEP]", "copy, grey, blur, edges (grey,blur,edges)"),
        flag_size("size", &size, "of the image that is drawn if none is given (default 640x480)"),
    };
    const Lesson lesson = {
        .name = "image_pipeline",
        .about = "Filters in a row on PNG or JPEG images, and what it costs to move the pixels.",
        .examples = "  image_pipeline photo.jpg --steps grey,blur,edges --out edges.png\n"
                    "  image_pipeline a.png b.png --steps blur,blur --out soft_#.png\n",
        .rungs = {rungs, COUNT_OF(rungs), sizeof(Rung)},
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .file_usage = "[IMAGE...]",
        .most_files = MOST_IMAGES,
        .draws = true,
    };
    Options options = lesson_start(&lesson, argc, argv);
    Job job = {.pipeline = pipeline_parse(steps), .stack = input_inspect(&options, size)};
    fact_integer(report_problem(), "width", job.stack.size.width);
    fact_integer(report_problem(), "height", job.stack.size.height);
    fact_integer(report_problem(), "images", job.stack.count);
    fact_text(report_problem(), "steps", steps);

    job.bytes = stack_pixels(job.stack) * sizeof(Pixel);
    device_require_memory(4.0 * (double)job.bytes, 3.0 * (double)job.bytes);
    job.host_input = (Pixel *)host_alloc(job.bytes, 1);
    input_fill(&options, job.stack, job.host_input);
    job.host_output = (Pixel *)host_alloc(job.bytes, 1);
    CUDA_CHECK(cudaMalloc(&job.input, job.bytes));
    CUDA_CHECK(cudaMalloc(&job.scratch, job.bytes));
    CUDA_CHECK(cudaMalloc(&job.output, job.bytes));

    run_ladder(&job);
    if (options.window) {
        show_window(&job, options.frames);
    } else {
        bool numbered = options.file_count > 1 && !flag_given("out");
        images_write(numbered ? "image_pipeline_####.png" : options.out, job.host_output,
                     job.stack);
    }

    CUDA_CHECK(cudaFree(job.input));
    CUDA_CHECK(cudaFree(job.scratch));
    CUDA_CHECK(cudaFree(job.output));
    free(job.host_input);
    free(job.host_output);
    return report_close();
}
