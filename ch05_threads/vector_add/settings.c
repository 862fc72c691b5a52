#include "settings.h"

#include "explain.h"

#include "common/fail.h"
#include "common/random.h"
#include "common/report.h"

static long long default_length(const Settings *settings, const Options *options) {
    if (settings->explain) {
        return 18;
    }
    if (options->bug != NULL) {
        return 1000; // The book's length is a multiple of 128, which hides a missing bounds test.
    }
    if (options->bench) {
        return 1 << 28;
    }
    return settings->data == ONES_DATA ? 1 << 20 : 33792;
}

static void choose_defaults(Settings *settings, const Options *options) {
    settings->seed = options->seed;
    if (options->bench && !flag_given("data")) {
        settings->data = RANDOM_DATA;
    }
    if (flag_given("n")) {
        return;
    }
    settings->n = default_length(settings, options);
    if (settings->explain) { // A grid this small has to go round several times.
        settings->grid.blocks = flag_given("blocks") ? settings->grid.blocks : 2;
        settings->grid.threads = flag_given("threads") ? settings->grid.threads : 4;
    }
}

static void report_settings(const Settings *settings) {
    const char *data_names[] = {"book", "ones", "random"};
    const char *memory_names[] = {"device", "managed", "prefetch"};
    fact_integer(report_problem(), "n", settings->n);
    fact_text(report_problem(), "data", data_names[settings->data]);
    fact_text(report_problem(), "memory", memory_names[settings->memory]);
}

Settings settings_read(RungTable rungs, int argc, char **argv) {
    Settings settings = {.grid = {.blocks = 128, .threads = 128}};
    const Flag flags[] = {
        flag_integer("n", &settings.n, 1, 1LL << 35, "elements (default 33792; 2^28 with --bench)"),
        flag_integer("blocks", &settings.grid.blocks, 1, MOST_BLOCKS,
                     "for grid_stride (default 128)"),
        flag_integer("threads", &settings.grid.threads, 1, MOST_THREADS,
                     "in a block, from many_blocks on (default 128)"),
        flag_choice("data", &settings.data, "book|ones|random",
                    "book: -i + i * i; ones: 1 + 2, with n = 2^20"),
        flag_choice("memory", &settings.memory, "device|managed|prefetch",
                    "copy by hand, or use unified memory"),
        flag_switch("explain", &settings.explain, "print which thread takes which element"),
    };
    const Lesson lesson = {
        .name = "vector_add",
        .about = "Blocks of threads share out the elements of a sum of two vectors.",
        .examples = "  vector_add --n 10\n"
                    "  vector_add --rung grid_stride --explain\n"
                    "  vector_add --data ones --memory managed\n",
        .rungs = rungs,
        .flags = flags,
        .flag_count = COUNT_OF(flags),
    };
    Options options = lesson_start(&lesson, argc, argv);
    choose_defaults(&settings, &options);
    if (settings.explain && settings.n > MOST_EXPLAINED) {
        fail_input("--explain lists every element: expected --n from 1 to %d", MOST_EXPLAINED);
    }
    report_settings(&settings);
    return settings;
}

void fill_inputs(Vectors vectors, const Settings *settings) {
    if (settings->data == RANDOM_DATA) {
        Random random = {settings->seed};
        random_fill(&random, vectors.a, vectors.n, -1, 1);
        random_fill(&random, vectors.b, vectors.n, -1, 1);
        return;
    }
    bool ones = settings->data == ONES_DATA;
#pragma omp parallel for
    for (size_t i = 0; i < vectors.n; i++) {
        int k = (int)(i % 4096); // A float holds every square below 4096 * 4096 exactly.
        vectors.a[i] = (float)(ones ? 1 : -k);
        vectors.b[i] = (float)(ones ? 2 : k * k);
    }
}
