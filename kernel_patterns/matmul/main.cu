// matmul: a matrix product, from a thread for each entry to the speed of a library.
#include "matmul.h"

#include "common/common.h"

typedef struct {
    RungInfo info;
    MatmulLauncher *launch;
} Rung;

// The limits count multiply-adds.
static const Rung rungs[] = {
    {{"per_output", RUNG, "a thread for each entry of C", 2e11, 2e9}, launch_per_output},
    {{"constant_size", RUNG, "the size is known at compile time", 2e11, 2e9}, launch_constant_size},
    {{"shared_tiles", RUNG, "tiles of A and B in shared memory", 6e11, 2e9}, launch_shared_tiles},
    {{"register_tiles", RUNG, "8 x 8 entries for each thread", 5e12, 2e9}, launch_register_tiles},
    {{"double_buffer", RUNG, "wide loads, a step ahead of use", 5e12, 2e9}, launch_double_buffer},
    {{"warp_tiles", RUNG, "a tile for each warp, 8 x 16 a thread", 5e12, 2e9}, launch_warp_tiles},
    {{"cublas", VENDOR, "cublasSgemm, without tensor cores"}, launch_cublas},
};

typedef struct {
    float *a, *b, *c;
} Matrices;

static void run_ladder(Matrices on_host, Matrices on_device, Shape shape, Data data,
                       uint64_t seed) {
    size_t c_bytes = (size_t)shape.m * shape.n * sizeof(float);
    double work = (double)shape.m * shape.n * shape.k;
    Reference reference = reference_compute(on_host.a, on_host.b, shape, seed);

    for (int i = 0; i < COUNT_OF(rungs); i++) {
        const Rung *rung = &rungs[i];
        if (!lesson_should_run(&rung->info, work)) {
            continue;
        }
        if (rung->info.kind == VENDOR && vendor_obstacle() != NULL) {
            report_skipped(&rung->info, "%s", vendor_obstacle());
            continue;
        }
        device_poison(on_device.c, c_bytes);
        rung->launch(on_device.a, on_device.b, on_device.c, shape);
        CUDA_CHECK(cudaMemcpy(on_host.c, on_device.c, c_bytes, cudaMemcpyDeviceToHost));
        Row row = {
            .rung = &rung->info,
            .check = reference_compare(&reference, on_host.c),
            .flops = 2 * work,
        };
        if (data != DATA_RANDOM) {
            product_describe(row_facts(&row), on_host.c, shape);
        }
        if (rung->launch == launch_constant_size && !is_compiled_for(shape)) {
            fact_text(row_facts(&row), "fell_back_to", "per_output");
        }
        Timer timer = timer_for_row(&row);
        while (timer_next_sample(&timer)) {
            rung->launch(on_device.a, on_device.b, on_device.c, shape);
        }
        report_row(&row);
    }
    reference_free(&reference);
}

static Shape choose_shape(const Options *options, int n, const char *text, Data data) {
    if ((n > 0) + (text != NULL) + (data == DATA_EXAMPLE) > 1) {
        fail_input("--n, --shape and --data example each set the size: give only one");
    }
    if (data == DATA_EXAMPLE) {
        n = 4;
    } else if (n == 0 && options->bench) {
        n = 4096;
    } else if (n == 0) {
        n = options->checked ? 128 : 512;
    }
    Shape shape = text != NULL ? shape_parse(text) : Shape{n, n, n};
    shape_require_limits(shape);
    return shape;
}

int main(int argc, char **argv) {
    long long n = 0;
    const char *shape_text = NULL;
    int data = DATA_RANDOM;
    const Flag flags[] = {
        flag_integer("n", &n, 1, 32768, "side of square matrices (default 512; 4096 with --bench)"),
        flag_text("shape", &shape_text, "MxNxK", "A is M x K, B is K x N, and C is M x N"),
        flag_choice("data", &data, "random|integers|example", "the example is 4 x 4, and printed"),
    };
    const Lesson lesson = {
        .name = "matmul",
        .about = "A matrix product, from a thread for each entry to the speed of a library.",
        .examples = "  matmul --shape 300x200x100\n"
                    "  matmul --bench --rung warp_tiles,cublas\n",
        .rungs = {rungs, COUNT_OF(rungs), sizeof(Rung)},
        .flags = flags,
        .flag_count = COUNT_OF(flags),
    };
    Options options = lesson_start(&lesson, argc, argv);
    Shape shape = choose_shape(&options, (int)n, shape_text, (Data)data);
    fact_integer(report_problem(), "m", shape.m);
    fact_integer(report_problem(), "n", shape.n);
    fact_integer(report_problem(), "k", shape.k);
    const char *data_names[] = {"random", "integers", "example"};
    fact_text(report_problem(), "data", data_names[data]);

    size_t a_bytes = (size_t)shape.m * shape.k * sizeof(float);
    size_t b_bytes = (size_t)shape.k * shape.n * sizeof(float);
    size_t c_bytes = (size_t)shape.m * shape.n * sizeof(float);
    double bytes = (double)(a_bytes + b_bytes + c_bytes);
    device_require_memory(bytes + 2.0 * (double)c_bytes, bytes);
    Matrices on_host = {
        .a = (float *)host_alloc(a_bytes, 1),
        .b = (float *)host_alloc(b_bytes, 1),
        .c = (float *)host_alloc(c_bytes, 1),
    };
    matrices_fill(on_host.a, on_host.b, shape, (Data)data, options.seed);
    Matrices on_device = {};
    CUDA_CHECK(cudaMalloc(&on_device.a, a_bytes));
    CUDA_CHECK(cudaMalloc(&on_device.b, b_bytes));
    CUDA_CHECK(cudaMalloc(&on_device.c, c_bytes));
    CUDA_CHECK(cudaMemcpy(on_device.a, on_host.a, a_bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(on_device.b, on_host.b, b_bytes, cudaMemcpyHostToDevice));

    run_ladder(on_host, on_device, shape, (Data)data, options.seed);

    CUDA_CHECK(cudaFree(on_device.a));
    CUDA_CHECK(cudaFree(on_device.b));
    CUDA_CHECK(cudaFree(on_device.c));
    free(on_host.a);
    free(on_host.b);
    free(on_host.c);
    return report_close();
}
