// kernel_map: gpu.js's small kernels in CUDA, and two kernels fused into one with two outputs.
#include "examples/examples.h"
#include "kernel_map.h"

#include "common/common.h"

#include <float.h>

typedef struct {
    RungInfo info;
    MapLauncher *launch;
} Rung;

static const Rung rungs[] = {
    {{"two_kernels", RUNG, "one kernel adds, and a second multiplies"}, launch_two_kernels},
    {{"fused", RUNG, "one kernel with two outputs"}, launch_fused},
    {{"short_rows", UNSAFE_BUG,
      "A 3 x 3 output is read from rows of two: [[1, 2], [3, 4], [5, 6]].\n"
      "gpu.js says nothing: it gives NaN on the CPU, and the next row's values on the GPU.\n"
      "CUDA gives the next row's values too, and for the last row reads past the allocation.\n"
      "Pass the input's width to the kernel, and test x against it."}},
};

// `results` has room for the sums, followed by the products.
static void run_ladder(const Vectors *on_host, const Vectors *on_device, float *results) {
    size_t count = on_host->count;
    size_t bytes = count * sizeof(float);
    double *reference = (double *)host_alloc(2 * count, sizeof(double));
    map_reference(on_host, reference);
    double limit_us = ceiling_copy_us(5.0 * (double)bytes);

    for (int i = 0; i < COUNT_OF(rungs); i++) {
        const Rung *rung = &rungs[i];
        if (!lesson_should_run(&rung->info, (double)count)) {
            continue;
        }
        device_poison(on_device->sum, bytes);
        device_poison(on_device->product, bytes);
        rung->launch(*on_device);
        CUDA_CHECK(cudaMemcpy(results, on_device->sum, bytes, cudaMemcpyDeviceToHost));
        CUDA_CHECK(cudaMemcpy(results + count, on_device->product, bytes, cudaMemcpyDeviceToHost));
        Row row = {
            .rung = &rung->info,
            .check = compare_floats(results, reference, 2 * count, 2 * FLT_EPSILON),
            .bytes = 5.0 * (double)bytes,
            .limit_us = limit_us,
        };
        Timer timer = timer_for_row(&row);
        while (timer_next_sample(&timer)) {
            rung->launch(*on_device);
        }
        report_row(&row);
    }
    free(reference);
}

static int run_bug(const RungInfo *bug) {
    fact_text(report_problem(), "input", "3 rows of 2");
    show_short_rows();
    Row row = {.rung = bug};
    report_row(&row);
    return report_close();
}

int main(int argc, char **argv) {
    long long n = 1 << 16;
    const Flag flags[] = {
        flag_integer("n", &n, 1, 1LL << 32, "elements (default 2^16; 2^26 with --bench)"),
    };
    const Lesson lesson = {
        .name = "kernel_map",
        .about = "gpu.js's small kernels in CUDA, and two kernels fused into one with two outputs.",
        .examples = "  kernel_map\n"
                    "  kernel_map --bug short_rows\n",
        .rungs = {rungs, COUNT_OF(rungs), sizeof(Rung)},
        .flags = flags,
        .flag_count = COUNT_OF(flags),
    };
    Options options = lesson_start(&lesson, argc, argv);
    if (options.bug != NULL) {
        return run_bug(options.bug);
    }
    size_t count = options.bench && !flag_given("n") ? 1 << 26 : n;
    size_t bytes = count * sizeof(float);
    fact_integer(report_problem(), "n", (long long)count);
    device_require_memory(9.0 * (double)bytes, 5.0 * (double)bytes);

    show_outputs();
    show_arguments();
    show_functions();
    show_maps();

    float *inputs = (float *)host_alloc(3, bytes);
    float *results = (float *)host_alloc(2, bytes);
    Random random = {options.seed};
    random_fill(&random, inputs, 3 * count, -1, 1);
    Vectors on_host = {.a = inputs, .b = inputs + count, .c = inputs + 2 * count, .count = count};
    Vectors on_device = {.count = count};
    CUDA_CHECK(cudaMalloc(&on_device.a, bytes));
    CUDA_CHECK(cudaMalloc(&on_device.b, bytes));
    CUDA_CHECK(cudaMalloc(&on_device.c, bytes));
    CUDA_CHECK(cudaMalloc(&on_device.sum, bytes));
    CUDA_CHECK(cudaMalloc(&on_device.product, bytes));
    CUDA_CHECK(cudaMemcpy(on_device.a, on_host.a, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(on_device.b, on_host.b, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(on_device.c, on_host.c, bytes, cudaMemcpyHostToDevice));

    run_ladder(&on_host, &on_device, results);

    CUDA_CHECK(cudaFree(on_device.a));
    CUDA_CHECK(cudaFree(on_device.b));
    CUDA_CHECK(cudaFree(on_device.c));
    CUDA_CHECK(cudaFree(on_device.sum));
    CUDA_CHECK(cudaFree(on_device.product));
    free(inputs);
    free(results);
    return report_close();
}
