// vector_add: blocks of threads share out the elements of a sum of two vectors.
#include "explain.h"
#include "settings.h"
#include "unified.h"

#include "common/common.h"

typedef struct {
    RungInfo info;
    AddLauncher *launch;
} Rung;

static const Rung rungs[] = {
    {{"one_thread", RUNG, "the C loop in a single thread", 1 << 21}, launch_one_thread},
    {{"one_block", RUNG, "a thread for each element, in one block"}, launch_one_block},
    {{"many_blocks", RUNG, "a thread for each element, in many blocks"}, launch_many_blocks},
    {{"grid_stride", RUNG, "a fixed grid strides over any length"}, launch_grid_stride},
    {{"vectorized", RUNG, "four elements in each load and store"}, launch_vectorized},
    {{"cub", VENDOR, "cub::DeviceTransform"}, launch_cub},
    {{"no_bounds_check", UNSAFE_BUG,
      "The last block's spare threads run past the end of the vectors.\n"
      "The grid is rounded up to whole blocks, so each thread must test i < n."},
     launch_no_bounds_check},
    {{"every_thread_loops", BUG,
      "Every thread does y += x over the whole array.\n"
      "A launch copies a loop; it does not divide it. Give each thread its own elements."},
     launch_every_thread_loops},
};

// Returns whether the rung ran. With unified memory, `host` and `on_device` are the same.
static bool run_rung(const Rung *rung, Vectors host, Vectors on_device, const Settings *settings,
                     double limit_us) {
    size_t bytes = host.n * sizeof(float);
    device_poison(on_device.c, bytes);
    Grid grid = rung->launch(on_device, settings->grid);
    if (!grid_fits(grid)) {
        report_skipped(&rung->info, "it needs <<<%lld, %lld>>>, and the limits are <<<%d, %d>>>",
                       grid.blocks, grid.threads, MOST_BLOCKS, MOST_THREADS);
        return false;
    }
    if (settings->memory == DEVICE_MEMORY) {
        CUDA_CHECK(cudaMemcpy(host.c, on_device.c, bytes, cudaMemcpyDeviceToHost));
    } else {
        CUDA_CHECK(cudaDeviceSynchronize()); // There is no copy to wait for the kernel for us.
    }

    double max_error = 0;
    Row row = {
        .rung = &rung->info,
        .check = check_sums(host, &max_error),
        .bytes = 3.0 * (double)bytes,
        .limit_us = limit_us,
    };
    if (rung->info.kind != VENDOR) {
        fact_integer(row_facts(&row), "blocks", grid.blocks);
        fact_integer(row_facts(&row), "threads", grid.threads);
    }
    if (settings->data == ONES_DATA) {
        fact_number(row_facts(&row), "max_error", max_error);
    }
    Timer timer = timer_for_row(&row);
    while (timer_next_sample(&timer)) {
        rung->launch(on_device, settings->grid);
    }
    if (settings->memory != DEVICE_MEMORY && row.timing.median_us > 0) {
        unified_time_cold(&row, rung->launch, on_device, settings);
    }
    report_row(&row);
    if (settings->explain && grid.width > 0) {
        explain_grid(grid, host.n);
    }
    return true;
}

static void run_ladder(Vectors host, Vectors on_device, const Settings *settings) {
    double limit_us = ceiling_copy_us(3.0 * (double)host.n * sizeof(float));
    bool has_sums = false;
    for (int i = 0; i < COUNT_OF(rungs); i++) {
        const Rung *rung = &rungs[i];
        if (!lesson_should_run(&rung->info, (double)host.n)) {
            continue;
        }
        if (rung->info.kind == VENDOR && vendor_obstacle() != NULL) {
            report_skipped(&rung->info, "%s", vendor_obstacle());
            continue;
        }
        has_sums |= run_rung(rung, host, on_device, settings, limit_us);
    }
    if (has_sums && host.n <= MOST_SUMS_PRINTED) {
        print_sums(host);
    }
}

int main(int argc, char **argv) {
    Settings settings = settings_read({rungs, COUNT_OF(rungs), sizeof(Rung)}, argc, argv);
    size_t n = (size_t)settings.n;
    size_t bytes = n * sizeof(float);
    Vectors on_device = {.n = n};

    if (settings.memory == DEVICE_MEMORY) {
        device_require_memory(3.0 * (double)bytes, 3.0 * (double)bytes);
        Vectors host = {.n = n};
        host.a = (float *)host_alloc(n, sizeof(float));
        host.b = (float *)host_alloc(n, sizeof(float));
        host.c = (float *)host_alloc(n, sizeof(float));
        fill_inputs(host, &settings);

        CUDA_CHECK(cudaMalloc(&on_device.a, bytes));
        CUDA_CHECK(cudaMalloc(&on_device.b, bytes));
        CUDA_CHECK(cudaMalloc(&on_device.c, bytes));
        CUDA_CHECK(cudaMemcpy(on_device.a, host.a, bytes, cudaMemcpyHostToDevice));
        CUDA_CHECK(cudaMemcpy(on_device.b, host.b, bytes, cudaMemcpyHostToDevice));

        run_ladder(host, on_device, &settings);
        free(host.a);
        free(host.b);
        free(host.c);
    } else {
        on_device = unified_allocate(&settings);
        fill_inputs(on_device, &settings);
        run_ladder(on_device, on_device, &settings);
    }

    CUDA_CHECK(cudaFree(on_device.a));
    CUDA_CHECK(cudaFree(on_device.b));
    CUDA_CHECK(cudaFree(on_device.c));
    return report_close();
}
