// constant_broadcast: what a load costs when the threads of a warp want different addresses.
#include "lookup.h"

#include "common/common.h"

#include <stdio.h>

typedef struct {
    RungInfo info;
    TableUploader *upload;
    LookupLauncher *launch;
} Rung;

static const Rung rungs[] = {
    {{"global", RUNG, "the table is read from global memory"}, upload_global, launch_global},
    {{"constant", RUNG, "and from constant memory"}, upload_constant, launch_constant},
};

typedef struct {
    int n;
    unsigned table[TABLE_SIZE];
    unsigned *table_on_device, *hashes_on_device, *hashes;
} Problem;

// Whole numbers are right or wrong, so the error is the number of wrong ones.
static Check check_hashes(const Problem *problem, int addresses) {
    unsigned expected[WARP];
    for (int lane = 0; lane < WARP; lane++) {
        expected[lane] = lookup_reference(problem->table, lane, addresses);
    }
    int wrong = 0;
    for (int thread = 0; thread < problem->n; thread++) {
        wrong += problem->hashes[thread] != expected[thread % WARP];
    }
    Check check = compare_error(wrong, 0);
    check.wrong = wrong;
    return check;
}

// A row of the report, such as constant_8.
static void run_row(const Rung *rung, const Problem *problem, int addresses) {
    char name[32];
    snprintf(name, sizeof name, "%s_%d", rung->info.name, addresses);
    RungInfo info = {name, RUNG};

    size_t bytes = problem->n * sizeof(unsigned);
    device_poison(problem->hashes_on_device, bytes);
    rung->launch(problem->hashes_on_device, problem->n, problem->table_on_device, addresses);
    CUDA_CHECK(
        cudaMemcpy(problem->hashes, problem->hashes_on_device, bytes, cudaMemcpyDeviceToHost));
    Row row = {.rung = &info, .check = check_hashes(problem, addresses)};
    Timer timer = timer_for_row(&row);
    while (timer_next_sample(&timer)) {
        rung->launch(problem->hashes_on_device, problem->n, problem->table_on_device, addresses);
    }
    fact_integer(row_facts(&row), "addresses", addresses);
    report_row(&row);
}

static void run_ladder(const Problem *problem, int fewest, int most) {
    for (int i = 0; i < COUNT_OF(rungs); i++) {
        const Rung *rung = &rungs[i];
        if (!lesson_should_run(&rung->info, problem->n)) {
            continue;
        }
        rung->upload(problem->table_on_device, problem->table);
        for (int addresses = fewest; addresses <= most; addresses *= 2) {
            run_row(rung, problem, addresses);
        }
    }
}

int main(int argc, char **argv) {
    long long n = 1 << 16;
    long long addresses = 0;
    const Flag flags[] = {
        flag_integer("n", &n, 1, 1 << 24, "threads (default 2^16; 2^22 with --bench)"),
        flag_integer("addresses", &addresses, 1, WARP, "per warp (default: 1, 2, 4, 8, 16 and 32)"),
    };
    const Lesson lesson = {
        .name = "constant_broadcast",
        .about = "One table look-up from global and from constant memory, with 1 to 32 distinct\n"
                 "addresses in each warp.",
        .examples = "  constant_broadcast --bench\n"
                    "  constant_broadcast --profile --addresses 8\n",
        .rungs = {rungs, COUNT_OF(rungs), sizeof(Rung)},
        .flags = flags,
        .flag_count = COUNT_OF(flags),
    };
    Options options = lesson_start(&lesson, argc, argv);
    if (options.bench && !flag_given("n")) {
        n = 1 << 22;
    }
    if (options.checked && !flag_given("n")) {
        n = 1 << 10;
    }
    fact_integer(report_problem(), "n", n);
    fact_integer(report_problem(), "lookups", LOOKUPS);

    Problem problem = {.n = (int)n};
    Random random = {options.seed};
    for (int i = 0; i < TABLE_SIZE; i++) {
        problem.table[i] = (unsigned)random_bits(&random);
    }
    size_t bytes = problem.n * sizeof(unsigned);
    device_require_memory((double)bytes, (double)bytes);
    problem.hashes = (unsigned *)host_alloc(problem.n, sizeof(unsigned));
    CUDA_CHECK(cudaMalloc(&problem.hashes_on_device, bytes));
    CUDA_CHECK(cudaMalloc(&problem.table_on_device, sizeof problem.table));

    if (flag_given("addresses")) {
        run_ladder(&problem, (int)addresses, (int)addresses);
    } else {
        run_ladder(&problem, 1, WARP);
    }

    CUDA_CHECK(cudaFree(problem.table_on_device));
    CUDA_CHECK(cudaFree(problem.hashes_on_device));
    free(problem.hashes);
    return report_close();
}
