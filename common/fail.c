#define _GNU_SOURCE
#include "fail.h"

#include "facts.h"

#include <ctype.h>
#include <errno.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_MESSAGE = 2048 };

static bool as_json;

void fail_as_json(void) {
    as_json = true;
}

static _Noreturn void fail(int code, const char *format, va_list arguments) {
    char message[LONGEST_MESSAGE];
    vsnprintf(message, sizeof message, format, arguments);
    // Messages quote users' text, which must neither break the line nor steer the terminal.
    for (char *c = message; *c != '\0'; c++) {
        if (iscntrl((unsigned char)*c)) {
            *c = '?';
        }
    }
    fflush(stdout);
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, message);
    if (as_json) {
        Facts *error = json_object();
        fact_integer(error, "code", code);
        fact_text(error, "message", message);
        facts_print_json(json_pack("{s:o}", "error", error));
    }
    // Other threads may still be at work, so nothing is torn down but unfinished files.
    fflush(stdout);
    quick_exit(code);
}

void fail_input(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail(EXIT_BAD_INPUT, format, arguments);
}

void fail_machine(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail(EXIT_MACHINE_FAILED, format, arguments);
}

void *host_alloc(size_t count, size_t size) {
    void *memory = calloc(count > 0 ? count : 1, size);
    if (memory == NULL) {
        fail_machine("out of host memory: %.0f bytes needed", (double)count * (double)size);
    }
    return memory;
}

char *text_format(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) {
        fail_machine("out of host memory");
    }
    return text;
}
