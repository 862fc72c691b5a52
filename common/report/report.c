#define _GNU_SOURCE
#include "report.h"

#include "common/cli/fail.h"
#include "common/cli/paths.h"
#include "common/device/backend.h"
#include "common/device/device.h"
#include "drawing.h"
#include "first_wrong.h"
#include "progress.h"
#include "table.h"

#include <errno.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NOTE_LENGTH = 4096 };

static Facts *report;
static Facts *postponed; // "notes" and "files" that come after the lesson's own
static const char *program_name, *out_path, *page_path, *estimate_note;
static bool as_json, offers_estimate;
static bool all_held = true;
static double first_time_us;

void report_open(const char *program, const char *version, bool json, const char *out) {
    program_name = program;
    out_path = out;
    as_json = json;
    report = json_pack("{s:s, s:s, s:{s:s, s:s}, s:[], s:{}, s:[], s:[]}", "program", program,
                       "version", version, "device", "kind", device.is_gpu ? "gpu" : "sim", "name",
                       device.name, "checks", "problem", "rungs", "files");
    postponed = json_object();
    if (device.sanitizes) {
        fact_append_text(report, "checks", "sanitize");
    }
    if (device.profiles) {
        fact_append_text(report, "checks", "profile");
    }
    if (device.estimates) {
        fact_append_text(report, "checks", "estimate");
    }
}

void report_offer_estimate(void) {
    offers_estimate = true;
}

static void save_page(void) {
    if (!drawing_save(report, page_path)) {
        fail_machine("cannot write %s: %s", page_path, strerror(errno));
    }
}

// This page has no rung yet. It stays if the run never ends, where an older one would mislead.
void report_draw_at_close(const char *path) {
    page_path = path;
    save_page();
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
    fact_text(entry, "clock", device.is_gpu ? "gpu" : device.estimates ? "estimate" : "cpu");
    if (!device.is_gpu && !device.estimates) {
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

static void add_first_wrong(Facts *entry, const Row *row) {
    const char *slash = strrchr(out_path, '/');
    int folder_length = slash != NULL ? (int)(slash + 1 - out_path) : 0;
    char *path =
        text_format("%.*s%s_%s_wrong.png", folder_length, out_path, program_name, row->rung->name);
    first_wrong_describe(fact_group(entry, "first_wrong"), &row->check, path);
    if (row->check.where.picture != NULL) {
        fact_append_text(postponed, "files", path);
    }
    free(path);
}

// A right result cannot tell a kernel that has been fixed from a mistake that stayed hidden.
static void explain_bug(const RungInfo *bug, bool showed) {
    if (showed) {
        report_note("\n%s", bug->about);
        return;
    }
    report_note("\nThis run was right. The mistake that this kernel came with:\n%s", bug->about);
    report_note(device.sanitizes
                    ? "The sanitizer found nothing either. If you have fixed the kernel, that is "
                      "the result to expect.\nIf not, the mistake needs another size to show."
                    : "If you have fixed the kernel, confirm it with --sanitize, which finds a "
                      "race even when the result is right.");
}

void report_take_findings(Row *row) {
    begin_text();
    fflush(stdout); // The simulator writes to stderr, and the two should stay in order.
    if (row->seen == NULL) {
        row->seen = json_object();
    }
    row->findings += backend_collect(row->seen);
}

// An estimate computes no results. Only the second check, on its small input, does.
static bool has_verdict(const Row *row) {
    return row->check.checked != NULL && (!device.estimates || row->rechecked_on != NULL);
}

bool row_has_failed(const Row *row) {
    return row->findings > 0 || (has_verdict(row) && !row->check.ok);
}

// Keeps the longest launch of the kernel that takes most of the rung's time.
static void keep_main_estimate(Facts *entry) {
    json_t *kernels = json_object_get(entry, "estimates");
    double longest = 0;
    for (size_t i = 0; i < json_array_size(kernels); i++) {
        json_t *kernel = json_array_get(kernels, i);
        double time_us = json_number_value(json_object_get(kernel, "time_us"));
        if (time_us > longest) {
            longest = time_us;
            json_object_set(entry, "estimate", json_object_get(kernel, "longest"));
        }
    }
    json_object_del(entry, "estimates");
}

// Its events would then have left that kernel out.
static bool lacks_an_estimate(Facts *entry) {
    json_t *warnings = json_object_get(entry, "warnings");
    for (size_t i = 0; i < json_array_size(warnings) && device.estimates; i++) {
        const char *kind = json_string_value(json_object_get(json_array_get(warnings, i), "kind"));
        if (strcmp(kind, "not_counted") == 0) {
            return true;
        }
    }
    return false;
}

void report_row(Row *row) {
    if (row->skipped != NULL) {
        report_skipped(row->rung, "%s", row->skipped);
        return;
    }
    report_take_findings(row);
    bool failed = row_has_failed(row);
    all_held &= !failed;
    Facts *entry = add_entry(row->rung);
    if (has_verdict(row)) {
        add_check(entry, row->check);
    } else {
        check_free(&row->check);
    }
    if (device.estimates) {
        json_object_clear(row_facts(row)); // They are about results that were not computed.
    }
    if (row->printed != NULL) {
        fact_text(entry, "printed", row->printed);
        free(row->printed);
    }
    if (row->rechecked_on != NULL) {
        fact_text(entry, "rechecked_on", row->rechecked_on);
    }
    if (row->check.where.marks != NULL) {
        add_first_wrong(entry, row);
        check_free(&row->check);
    }
    json_object_update_new(entry, row->seen);
    keep_main_estimate(entry);
    if (failed) {
        fact_boolean(entry, "ok", false);
    } else if (row->timing.median_us > 0 && !lacks_an_estimate(entry)) {
        add_timing(entry, row);
    }
    if (!as_json) {
        table_print_row(entry, row_facts(row));
    }
    json_object_update_new(entry, row_facts(row));
    row->facts = row->seen = NULL;
    if (rung_is_bug(row->rung)) {
        explain_bug(row->rung, failed);
    }
}

void report_skipped(const RungInfo *rung, const char *format, ...) {
    char reason[MAX_NOTE_LENGTH];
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

static void add_note(const char *note) {
    fact_append_text(report, "notes", note + (note[0] == '\n'));
    if (begin_text()) {
        puts(note);
    }
}

// Under --estimate there are none, since they speak of results or of how a run was timed.
void report_note(const char *format, ...) {
    if (device.estimates) {
        return;
    }
    char note[MAX_NOTE_LENGTH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    add_note(note);
}

void report_footnote(const char *format, ...) {
    char note[MAX_NOTE_LENGTH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    fact_append_text(postponed, "notes", note);
}

void report_estimate_note(const char *note) {
    estimate_note = note;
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

static void add_postponed(void) {
    json_t *notes = json_object_get(postponed, "notes");
    if (!as_json) {
        table_print_foot(json_object_get(report, "rungs"), offers_estimate,
                         json_array_size(notes) > 0);
    }
    for (size_t i = 0; i < json_array_size(notes); i++) {
        report_note("%s", json_string_value(json_array_get(notes, i)));
    }
    if (estimate_note != NULL) {
        add_note(estimate_note);
    }
    json_array_extend(json_object_get(report, "files"), json_object_get(postponed, "files"));
    json_decref(postponed);
}

// Exit 0 says that every check held, so a run that checked nothing must not end with it.
static void require_a_rung_that_ran(void) {
    json_t *rows = json_object_get(report, "rungs");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (json_object_get(json_array_get(rows, i), "skipped") == NULL) {
            return;
        }
    }
    const char *name, *reason;
    if (json_unpack(rows, "[{s:s, s:s}]", "name", &name, "skipped", &reason) == 0) {
        fail_input("no rung ran. %s was skipped: %s", name, reason);
    }
}

int report_close(void) {
    progress_end();
    require_a_rung_that_ran();
    fflush(stdout);
    all_held &= backend_collect(report) == 0;
    add_postponed();
    if (page_path != NULL) {
        drawing_add_lesson_sources(report);
        save_page();
        report_file(page_path);
    }
    if (as_json) {
        facts_print_json(report);
    } else {
        json_decref(report);
    }
    // errno has long forgotten why an earlier write failed, so one more is made to fail now.
    if (ferror(stdout)) {
        putchar('\n');
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fail_machine("cannot write the report: %s", strerror(errno));
    }
    return all_held ? EXIT_SUCCESS : EXIT_WRONG_RESULT;
}
