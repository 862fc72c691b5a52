// Not getopt_long: most flags are the compiler's, known here by their first letters alone.
#include "request.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char help[] =
    "Usage: cudasim [FLAGS] FILE.cu... [-- ARGUMENTS]\n\n"
    "Compiles CUDA for the CPU and runs it. Files may also be .c, .cpp, .o or .a.\n\n"
    "  --sanitize      name races, bad accesses and other bugs by line\n"
    "  --profile       count memory traffic by line\n"
    "  --timeout S     stop the program after S seconds, and say where it was\n"
    "  --report FILE   write findings, counts and the program's status as JSON\n"
    "  -o PROGRAM      only build; with -c, only compile one file\n"
    "  --rewrite       print the C++ that a file's launches and declarations become\n"
    "  -I -D -U -l -L -O -W -f -std=   as for gcc; nvcc's -arch and the like are ignored\n"
    "  --help, --version\n\n"
    "Exit: the program's own status; 1 for a finding, a deadlock or a timeout; 2 for a compile\n"
    "error or a bad flag; 3 if the compiler cannot be started or a file cannot be written.\n\n"
    "Examples:\n"
    "  cudasim add.cu\n"
    "  cudasim --sanitize --timeout 10 --report grade.json homework.cu -- 1024 < input.txt\n";

typedef struct {
    char **at; // the word in hand
} Reader;

static bool starts_with(const char *word, const char *start) {
    return strncmp(word, start, strlen(start)) == 0;
}

bool has_ending(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot != NULL && strcasecmp(dot, ending) == 0;
}

// The value of `-Ipath`, `-I path`, `--name=value` or `--name value`; NULL for another flag.
static const char *value_of(Reader *reader, const char *flag) {
    const char *word = *reader->at;
    if (!starts_with(word, flag)) {
        return NULL;
    }
    const char *rest = word + strlen(flag);
    if (*rest == '\0') {
        if (reader->at[1] == NULL) {
            stop(EXIT_BAD_INPUT, "%s needs a value", flag);
        }
        return *++reader->at;
    }
    if (strlen(flag) == 2) {
        return rest;
    }
    return *rest == '=' ? rest + 1 : NULL;
}

static bool take_any(Reader *reader, const char *const *flags, Words *taken) {
    for (; *flags != NULL; flags++) {
        const char *value = value_of(reader, *flags);
        if (value != NULL) {
            add_words(taken, *flags, value, NULL);
            return true;
        }
    }
    return false;
}

static bool take_compiler_flag(Reader *reader, Request *request) {
    static const char *const preprocessor[] = {"-I", "-D", "-U", "-MF", "-isystem", NULL};
    static const char *const linker[] = {"-l", "-L", NULL};
    static const char *const nvcc[] = {"-arch", "-gencode", "-code", "-rdc", "-Xptxas", NULL};
    static Words ignored;
    const char *word = *reader->at;
    if (strcmp(word, "-lineinfo") == 0 || strcmp(word, "-G") == 0 ||
        strcmp(word, "-lcudart") == 0) {
        return true;
    }
    if (strcmp(word, "-MD") == 0) {
        add_words(&request->preprocessor_flags, word, NULL);
    } else if (starts_with(word, "-Wl,")) {
        add_words(&request->linker_flags, word, NULL);
    } else if (starts_with(word, "-O") || starts_with(word, "-W") || starts_with(word, "-f") ||
               starts_with(word, "-std=") || strcmp(word, "-g") == 0 || strcmp(word, "-w") == 0) {
        // The simulator's headers are C++17, which also compiles older programs.
        bool too_old = strcmp(word, "-std=c++11") == 0 || strcmp(word, "-std=c++14") == 0;
        add_words(too_old ? &ignored : &request->compiler_flags, word, NULL);
    } else {
        return take_any(reader, preprocessor, &request->preprocessor_flags) ||
               take_any(reader, linker, &request->linker_flags) || take_any(reader, nvcc, &ignored);
    }
    return true;
}

static double read_seconds(const char *text) {
    char *end = NULL;
    double seconds = strtod(text, &end);
    if (*end != '\0' || !(seconds >= 0.001 && seconds <= 1e6)) {
        stop(EXIT_BAD_INPUT, "--timeout %s: expected seconds, from 0.001 to 1000000", text);
    }
    return seconds;
}

static void take_flag(Reader *reader, Request *request) {
    const char *word = *reader->at;
    const char *value = NULL;
    if (strcmp(word, "--help") == 0) {
        fputs(help, stdout);
        exit(EXIT_SUCCESS);
    } else if (strcmp(word, "--version") == 0) {
        printf("cudasim %s\n", cudasim_version);
        exit(EXIT_SUCCESS);
    } else if (strcmp(word, "--sanitize") == 0) {
        request->sanitize = true;
    } else if (strcmp(word, "--profile") == 0) {
        request->profile = true;
    } else if (strcmp(word, "--rewrite") == 0) {
        request->rewrite_only = true;
    } else if (strcmp(word, "-c") == 0) {
        request->compile_only = true;
    } else if ((value = value_of(reader, "-o")) != NULL) {
        request->output = value;
    } else if ((value = value_of(reader, "--report")) != NULL) {
        request->report = value;
    } else if ((value = value_of(reader, "--timeout")) != NULL) {
        request->timeout_seconds = read_seconds(value);
    } else if (!take_compiler_flag(reader, request)) {
        stop(EXIT_BAD_INPUT, "unknown flag %s: see --help; the program's own go after --", word);
    }
}

static void check_file(const Request *request, const char *path) {
    struct stat file;
    if (stat(path, &file) != 0) {
        stop(EXIT_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    }
    if (!S_ISREG(file.st_mode)) {
        stop(EXIT_BAD_INPUT, "cannot read %s: it is not a regular file", path);
    }
    unsigned char mark[2] = {0};
    FILE *text = fopen(path, "rb");
    if (text == NULL) {
        stop(EXIT_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    }
    if (fread(mark, 1, 2, text) == 2 && mark[0] >= 0xfe && mark[1] >= 0xfe) {
        stop(EXIT_BAD_INPUT, "%s:1: this file is UTF-16: save it as UTF-8", path);
    }
    fclose(text);
    const char *written[] = {request->output, request->report};
    for (int i = 0; i < 2; i++) {
        struct stat target;
        if (written[i] != NULL && stat(written[i], &target) == 0 && target.st_dev == file.st_dev &&
            target.st_ino == file.st_ino) {
            stop(EXIT_BAD_INPUT, "%s would be overwritten: choose another name", path);
        }
    }
}

static void check_request(const Request *request) {
    if (request->files.count == 0) {
        stop(EXIT_BAD_INPUT, "no file given: usage is cudasim [FLAGS] FILE.cu... [-- ARGUMENTS]");
    }
    for (int i = 0; i < request->files.count; i++) {
        check_file(request, request->files.at[i]);
    }
    if (request->compile_only && (request->output == NULL || request->files.count > 1)) {
        stop(EXIT_BAD_INPUT, "-c takes one file, and -o with the object's name");
    }
    if (request->output != NULL &&
        (request->report != NULL || request->program_arguments.count > 0)) {
        stop(EXIT_BAD_INPUT, "-o only builds, so it takes neither --report nor arguments");
    }
}

Request read_request(int argc, char **argv) {
    Request request = {0};
    bool for_program = false;
    for (Reader reader = {argv + 1}; reader.at < argv + argc; reader.at++) {
        const char *word = *reader.at;
        if (for_program) {
            add_words(&request.program_arguments, word, NULL);
        } else if (strcmp(word, "--") == 0) {
            for_program = true;
        } else if (word[0] == '-') {
            take_flag(&reader, &request);
        } else {
            add_words(&request.files, word, NULL);
        }
    }
    check_request(&request);
    return request;
}
