#include "table.h"

#include "first_wrong.h"

#include "common/device/device.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

static double number_at(Facts *entry, const char *key) {
    return json_number_value(json_object_get(entry, key));
}

static const char *text_at(Facts *entry, const char *key) {
    return json_string_value(json_object_get(entry, key));
}

static void print_heads(void) {
    printf("\n%-20s %-6s %8s", "rung", "check", "error");
    if (device.is_gpu) {
        printf(" %11s %9s %14s %9s", "time", "speed-up", "rate", "of limit");
    } else if (device.estimates) {
        printf(" %11s %9s %14s  %s", "estimate", "speed-up", "rate", "limit of the main kernel");
    } else if (!device.is_checked) {
        printf(" %11s", "CPU time");
    }
    putchar('\n');
}

static void print_check(Facts *entry) {
    json_t *ok = json_object_get(entry, "ok");
    json_t *error = json_object_get(entry, "error");
    const char *verdict = json_is_true(ok) ? "ok" : "WRONG";
    printf(" %-6s", json_is_null(ok) ? "-" : verdict);
    if (json_is_number(error)) {
        printf(" %8.3g", json_number_value(error));
    } else {
        printf(" %8s", error != NULL ? "NaN" : "-");
    }
}

static void print_time(Facts *entry) {
    double time_us = number_at(entry, "time_us");
    if (time_us < 10000) {
        printf(" %8.1f us", time_us);
    } else {
        printf(" %8.1f ms", time_us / 1000);
    }
    if (!device.is_gpu && !device.estimates) {
        return;
    }
    printf(" %8.2fx", number_at(entry, "speedup"));
    if (number_at(entry, "tflop_per_s") > 0) {
        printf(" %6.2f TFLOP/s", number_at(entry, "tflop_per_s"));
    } else if (number_at(entry, "gb_per_s") > 0) {
        printf(" %9.1f GB/s", number_at(entry, "gb_per_s"));
    } else {
        printf(" %14s", "-");
    }
    Facts *estimate = json_object_get(entry, "estimate");
    if (estimate != NULL) {
        printf("  %s, at %s:%.0f", text_at(estimate, "limit"), text_at(estimate, "file"),
               number_at(estimate, "line"));
    } else if (number_at(entry, "of_limit") > 0) {
        printf(" %8.1f%%", 100 * number_at(entry, "of_limit"));
    } else {
        printf(" %9s", "-");
    }
}

static void print_result(Facts *entry, Facts *own_facts) {
    print_check(entry);
    if (number_at(entry, "time_us") > 0) {
        print_time(entry);
    }
    if (json_is_false(json_object_get(entry, "ok")) && number_at(entry, "wrong") > 1) {
        printf("  %.0f wrong", number_at(entry, "wrong"));
    }
    if (json_object_size(own_facts) > 0) {
        printf("  ");
        facts_print_text(own_facts);
    }
    const char *checked = text_at(entry, "checked");
    if (checked != NULL && strcmp(checked, "all") != 0 && !device.estimates) {
        printf("  (checked: %s)", checked);
    }
}

static void print_quoted(const char *text) {
    if (*text == '\0') {
        puts("  It printed nothing.");
    }
    while (*text != '\0') {
        int length = (int)strcspn(text, "\n");
        printf("  > %.*s\n", length, text);
        text += length + (text[length] == '\n');
    }
}

void table_print_row(Facts *entry, Facts *own_facts) {
    static bool has_heads;
    if (!has_heads) {
        print_heads();
        has_heads = true;
    }
    printf("%-20s", text_at(entry, "name"));
    const char *skipped = text_at(entry, "skipped");
    if (skipped != NULL) {
        printf(" skipped: %s", skipped);
    } else {
        print_result(entry, own_facts);
    }
    putchar('\n');
    if (text_at(entry, "printed") != NULL) {
        print_quoted(text_at(entry, "printed"));
    }
    if (json_is_false(json_object_get(entry, "ok")) && text_at(entry, "rechecked_on") != NULL) {
        printf("  It passed on the data above, but failed on %s.\n",
               text_at(entry, "rechecked_on"));
    }
    first_wrong_print(json_object_get(entry, "first_wrong"));
    fflush(stdout);
}

void table_print_foot(Facts *rows, bool offers_estimate, bool more_follows) {
    const char *rechecked_on = NULL;
    bool has_cpu_times = false;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        Facts *entry = json_array_get(rows, i);
        has_cpu_times |= !device.is_gpu && !device.estimates && number_at(entry, "time_us") > 0;
        if (!json_is_false(json_object_get(entry, "ok")) &&
            text_at(entry, "rechecked_on") != NULL) {
            rechecked_on = text_at(entry, "rechecked_on");
        }
    }
    if (rechecked_on != NULL || has_cpu_times || device.estimates || more_follows) {
        putchar('\n');
    }
    if (rechecked_on != NULL) {
        printf("The rungs were %schecked on %s.\n", device.estimates ? "" : "also ", rechecked_on);
    }
    if (device.estimates) {
        puts("Every time and rate here is an estimate, from a sample of the blocks. docs/speed.md "
             "explains the limits.");
    }
    if (has_cpu_times) {
        puts("CPU times do not rank the rungs: a kernel that is faster on a GPU is often slower "
             "here.");
    }
    if (has_cpu_times && offers_estimate) {
        puts("--estimate does rank them, and --profile counts what makes the difference.");
    }
}
