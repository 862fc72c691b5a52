#define _GNU_SOURCE
#include "report.h"

#include "backend.h"
#include "device.h"
#include "fail.h"
#include "output_file.h"
#include "progress.h"
#include "table.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_NOTE = 4096 };

static Facts *report;
static const char *program_name;
static bool as_json;
static bool all_held = true;
static double first_time_us;

void report_open(const char *program, const char *version, bool json) {
    program_name = program;
    as_json = json;
    report = json_pack("{s:s, s:s, s:{s:s, s:s}, s:{}, s:[], s:[]}", "program", program, "version",
                       version, "device", "kind", device.is_gpu ? "gpu" : "sim", "name",
                       device.name, "problem", "rungs", "files");
}

Facts *report_problem(void) {
    return fact_group(report, "problem");
}

Facts *report_extras(void) {
    return report;
}

Facts *row_facts(Row *row) {
    if (row->facts == NULL) {
        row->facts = json_object();
    }
    return row->facts;
}

// Whether to print text. If so, the title is out and the line is clear.
static bool begin_text(void) {
    static bool titled;
    progress_end();
    if (!as_json && !titled) {
        printf("%s on %s: ", program_name, device.name);
        facts_print_text(report_problem());
        putchar('\n');
        titled = true;
    }
    return !as_json;
}

static Facts *add_entry(const RungInfo *rung) {
    Facts *entry = json_pack("{s:s, s:n}", "name", rung->name, "ok");
    if (rung->kind == VENDOR) {
        fact_boolean(entry, "vendor", true);
    }
    json_array_append_new(json_object_get(report, "rungs"), entry);
    return entry;
}

static void add_check(Facts *entry, Check check) {
    fact_boolean(entry, "ok", check.ok);
    fact_number(entry, "error", check.error);
    fact_number(entry, "tolerance", check.tolerance);
    fact_text(entry, "checked", check.checked);
    fact_integer(entry, "wrong", (long long)check.wrong);
}

static void add_timing(Facts *entry, const Row *row) {
    double time_us = row->timing.median_us;
    if (first_time_us == 0) {
        first_time_us = time_us;
    }
    fact_number(entry, "time_us", time_us);
    fact_number(entry, "spread", row->timing.spread);
    fact_text(entry, "clock", device.is_gpu ? "gpu" : "cpu");
    if (!device.is_gpu) {
        return; // Ratios and rates of simulated kernels would teach something false.
    }
    fact_number(entry, "speedup", first_time_us / time_us);
    if (row->bytes > 0) {
        fact_number(entry, "gb_per_s", row->bytes / time_us / 1e3);
    }
    if (row->flops > 0) {
        fact_number(entry, "tflop_per_s", row->flops / time_us / 1e6);
    }
    if (row->limit_us > 0) {
        fact_number(entry, "of_limit", row->limit_us / time_us);
    }
}

static void explain_bug(const RungInfo *bug, bool showed) {
    report_note("\n%s", bug->about);
    if (!showed) {
        report_note(device.is_checked
                        ? "The mistake did not show with these sizes and checks."
                        : "The result was right this time, by luck. --sanitize needs no luck.");
    }
}

void report_row(Row *row) {
    bool as_text = begin_text();
    Facts *entry = add_entry(row->rung);
    if (row->check.checked != NULL) {
        add_check(entry, row->check);
    }
    fflush(stdout); // The simulator writes to stderr, and the two should stay in order.
    if (backend_collect(entry) > 0) {
        fact_boolean(entry, "ok", false);
    }
    bool failed = json_is_false(json_object_get(entry, "ok"));
    all_held &= !failed;
    if (!failed && row->timing.median_us > 0) {
        add_timing(entry, row);
    }
    if (as_text) {
        table_print_row(entry, row_facts(row));
    }
    json_object_update_new(entry, row_facts(row));
    row->facts = NULL;
    if (row->rung->kind == BUG || row->rung->kind == UNSAFE_BUG) {
        explain_bug(row->rung, failed);
    }
}

void report_skipped(const RungInfo *rung, const char *format, ...) {
    char reason[LONGEST_NOTE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    Facts *entry = add_entry(rung);
    fact_text(entry, "skipped", reason);
    if (begin_text()) {
        table_print_row(entry, NULL);
    }
}

void report_note(const char *format, ...) {
    char note[LONGEST_NOTE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    fact_append_text(report, "notes", note + (note[0] == '\n'));
    if (begin_text()) {
        puts(note);
    }
}

void report_file(const char *path) {
    fact_append_text(report, "files", path);
    if (begin_text()) {
        printf("Wrote %s\n", path);
    }
}

void report_numbered_files(const char *pattern, int count) {
    for (int number = 0; number < count; number++) {
        char *path = numbered_path(pattern, number);
        fact_append_text(report, "files", path);
        free(path);
    }
    if (begin_text()) {
        printf("Wrote %s, numbered 0 to %d\n", pattern, count - 1);
    }
}

int report_close(void) {
    progress_end();
    fflush(stdout);
    all_held &= backend_collect(report) == 0;
    if (as_json) {
        facts_print_json(report);
    } else {
        json_decref(report);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("cannot write the report");
        return EXIT_MACHINE_FAILED;
    }
    return all_held ? EXIT_SUCCESS : EXIT_WRONG_RESULT;
}
