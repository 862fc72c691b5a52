#define _GNU_SOURCE
#include "output_file.h"

#include "fail.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <threads.h>
#include <unistd.h>

enum { MOST_OPEN_FILES = 16 };

static _Atomic(char *) unfinished[MOST_OPEN_FILES];

static void remove_unfinished(void) {
    for (int i = 0; i < MOST_OPEN_FILES; i++) {
        char *path = atomic_exchange(&unfinished[i], NULL);
        if (path != NULL) {
            unlink(path);
        }
    }
}

static void on_signal(int number) {
    remove_unfinished();
    signal(number, SIG_DFL);
    raise(number);
}

static void arrange_removal(void) {
    atexit(remove_unfinished);
    at_quick_exit(remove_unfinished);
    const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof endings / sizeof endings[0]; i++) {
        // Under nohup the signal is ignored, and must stay so.
        if (signal(endings[i], on_signal) == SIG_IGN) {
            signal(endings[i], SIG_IGN);
        }
    }
}

static void replace_unfinished(char *old_path, char *new_path) {
    for (int i = 0; i < MOST_OPEN_FILES; i++) {
        char *expected = old_path;
        if (atomic_compare_exchange_strong(&unfinished[i], &expected, new_path)) {
            return;
        }
    }
}

// A folder that cannot be made shows as the error of opening the file.
static void make_folders(char *path) {
    for (char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
}

OutputFile output_open(const char *path) {
    static once_flag once = ONCE_FLAG_INIT;
    call_once(&once, arrange_removal);

    // A rename would put a plain file in the place of a device or a pipe.
    struct stat old;
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode)) {
        fail_machine("cannot write %s: it exists and is not a regular file", path);
    }
    OutputFile file = {.temporary_path = text_format("%s.%d.part", path, (int)getpid())};
    make_folders(file.temporary_path);
    replace_unfinished(NULL, file.temporary_path);
    file.stream = fopen(file.temporary_path, "wbe");
    if (file.stream == NULL) {
        fail_machine("cannot write %s: %s", path, strerror(errno));
    }
    file.path = text_format("%s", path);
    return file;
}

static void forget(OutputFile *file) {
    replace_unfinished(file->temporary_path, NULL);
    free(file->temporary_path);
    free(file->path);
    *file = (OutputFile){0};
}

void output_discard(OutputFile *file) {
    fclose(file->stream);
    unlink(file->temporary_path);
    forget(file);
}

void output_commit(OutputFile *file) {
    if (ferror(file->stream) || fclose(file->stream) != 0 ||
        rename(file->temporary_path, file->path) != 0) {
        fail_machine("cannot write %s: %s", file->path, strerror(errno));
    }
    forget(file);
}

const char *numbering_in(const char *pattern) {
    const char *mark = strrchr(pattern, '#');
    if (mark == NULL || strchr(mark, '/') != NULL) {
        return NULL;
    }
    while (mark > pattern && mark[-1] == '#') {
        mark--;
    }
    return mark;
}

char *numbered_path(const char *pattern, int number) {
    const char *marks = numbering_in(pattern);
    if (marks == NULL) {
        return text_format("%s", pattern);
    }
    int digits = (int)strspn(marks, "#");
    return text_format("%.*s%0*d%s", (int)(marks - pattern), pattern, digits, number,
                       marks + digits);
}
