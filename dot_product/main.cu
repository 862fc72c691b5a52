// dot_product: threads work together, through shared memory and barriers, to make one number.
#include "dot.h"

#include "common/common.h"

typedef struct {
    RungInfo info;
    DotLauncher *launch;
} Rung;

static const Rung rungs[] = {
    {{"shared_tree", RUNG, "32 blocks, each with a halving tree"}, launch_shared_tree},
    {{"full_grid", RUNG, "enough blocks to keep memory busy"}, launch_full_grid},
    {{"shuffle", RUNG, "warps add in registers: one barrier, not nine"}, launch_shuffle},
    {{"wide_loads", RUNG, "16 bytes in each load"}, launch_wide_loads},
    {{"device_sum", RUNG, "a second kernel finishes the sum"}, launch_device_sum},
    {{"cublas", VENDOR, "cublasSdot"}, launch_cublas},
    {{"missing_barrier", BUG,
      "The tree starts before every thread has stored its sum.\n"
      "Put __syncthreads() between a write to shared memory and another thread's read."},
     launch_missing_barrier},
    {{"divergent_barrier", UNSAFE_BUG,
      "The barrier is inside an `if` that only some threads enter.\n"
      "That is undefined, even on a card where it seems to work. Move it after the `if`."},
     launch_divergent_barrier},
    {{"odd_block_size", BUG,
      "With 250 threads, the halving tree drops an entry at each odd count.\n"
      "No access is illegal, so only the reference can tell. Use a power of two."},
     launch_odd_block_size},
};

enum { BOOK_DATA, RANDOM_DATA };

static const double TOLERANCE = 1e-5;

static void fill_inputs(float *a, float *b, size_t n, int data, uint64_t seed) {
    if (data == RANDOM_DATA) {
        // No negative values: in a sum that cancels to near zero, a relative error means little.
        Random random = {seed};
        random_fill(&random, a, n, 0, 1);
        random_fill(&random, b, n, 0, 1);
        return;
    }
    for (size_t i = 0; i < n; i++) {
        a[i] = (float)i;
        b[i] = (float)(2 * i);
    }
}

static float finish_on_host(const float *device_sums, int count) {
    float sums[MOST_SUMS];
    CUDA_CHECK(cudaMemcpy(sums, device_sums, count * sizeof(float), cudaMemcpyDeviceToHost));
    double total = 0;
    for (int i = 0; i < count; i++) {
        total += sums[i];
    }
    return (float)total;
}

// The pointers are to device memory.
static void run_ladder(const float *a, const float *b, size_t n, float *sums, double exact) {
    double bytes = 2.0 * (double)n * sizeof(float);
    double limit_us = ceiling_copy_us(bytes);

    for (int i = 0; i < COUNT_OF(rungs); i++) {
        const Rung *rung = &rungs[i];
        if (!lesson_should_run(&rung->info, (double)n)) {
            continue;
        }
        if (rung->info.kind == VENDOR && vendor_obstacle() != NULL) {
            report_skipped(&rung->info, "%s", vendor_obstacle());
            continue;
        }
        device_poison(sums, MOST_SUMS * sizeof(float));
        int count = rung->launch(a, b, n, sums);
        float value = finish_on_host(sums, count);
        Row row = {
            .rung = &rung->info,
            .check = compare_floats(&value, &exact, 1, TOLERANCE),
            .bytes = bytes,
            .limit_us = limit_us,
        };
        fact_number(row_facts(&row), "value", value);
        fact_number(row_facts(&row), "exact", exact);
        Timer timer = timer_for_row(&row);
        while (timer_next_sample(&timer)) {
            rung->launch(a, b, n, sums);
        }
        report_row(&row);
    }
}

static void report_serial_float(float value, double exact) {
    double error = compare_floats(&value, &exact, 1, TOLERANCE).error;
    fact_number(report_extras(), "serial_float_error", error);
    report_note("\nFor comparison, a plain C loop that sums in a float is off by %.2g%%.",
                100 * error);
}

int main(int argc, char **argv) {
    long long length = 33792;
    int data = BOOK_DATA;
    const Flag flags[] = {
        flag_integer("n", &length, 1, 1LL << 35, "elements (default 33792; 2^28 with --bench)"),
        flag_choice("data", &data, "book|random", "book: a = i, b = 2i (random with --bench)"),
    };
    const Lesson lesson = {
        .name = "dot_product",
        .about = "Threads work together, through shared memory and barriers, to make one number.",
        .examples = "  dot_product --n 34603008 --rung device_sum\n"
                    "  dot_product --bug missing_barrier --sanitize\n",
        .rungs = {rungs, COUNT_OF(rungs), sizeof(Rung)},
        .flags = flags,
        .flag_count = COUNT_OF(flags),
    };
    Options options = lesson_start(&lesson, argc, argv);
    if (options.bench) {
        length = flag_given("n") ? length : 1 << 28;
        data = flag_given("data") ? data : RANDOM_DATA;
    }
    fact_integer(report_problem(), "n", length);
    fact_text(report_problem(), "data", data == BOOK_DATA ? "book" : "random");

    size_t n = (size_t)length;
    size_t bytes = n * sizeof(float);
    device_require_memory(2.0 * (double)bytes, 2.0 * (double)bytes);
    float *a = (float *)host_alloc(n, sizeof(float));
    float *b = (float *)host_alloc(n, sizeof(float));
    fill_inputs(a, b, n, data, options.seed);
    double exact = dot_reference(a, b, n);

    float *device_a, *device_b, *device_sums;
    CUDA_CHECK(cudaMalloc(&device_a, bytes));
    CUDA_CHECK(cudaMalloc(&device_b, bytes));
    CUDA_CHECK(cudaMalloc(&device_sums, MOST_SUMS * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(device_a, a, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(device_b, b, bytes, cudaMemcpyHostToDevice));

    run_ladder(device_a, device_b, n, device_sums, exact);
    if (options.bug == NULL) {
        report_serial_float(dot_serial_float(a, b, n), exact);
    }

    CUDA_CHECK(cudaFree(device_a));
    CUDA_CHECK(cudaFree(device_b));
    CUDA_CHECK(cudaFree(device_sums));
    free(a);
    free(b);
    return report_close();
}
