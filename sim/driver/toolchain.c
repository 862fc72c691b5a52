#include "toolchain.h"

#include "one_pass.h"
#include "process.h"
#include "sim/rewriter/rewrite.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The simulator's files are found relative to PREFIX/bin/cudasim.
static char *installed(const char *path) {
    char *self = realpath("/proc/self/exe", NULL);
    if (self == NULL) {
        stop(EXIT_MACHINE_FAILED, "cannot read /proc/self/exe: is /proc mounted?");
    }
    char *full_path = format_text("%s/%s", dirname(dirname(self)), path);
    free(self);
    return keep(full_path);
}

// NVIDIA's libraries show in the compiler's messages as missing files or, where the toolkit's
// headers are on the system's path, as included ones. Returns whether the text names one.
static bool refuse_library(const char *text) {
    static const char *const libraries[][2] = {
        {"thrust/", "Thrust"},
        {"cub/", "CUB"},
        {"cooperative_groups", "cooperative groups"},
        {"cublas", "cuBLAS"},
        {"cuComplex", "cuComplex.h"},
        {"curand", "cuRAND"},
        {"cufft", "cuFFT"},
        {"cusparse", "cuSPARSE"},
        {"mma.h", "tensor cores"},
        {"cuda_fp16", "half precision"},
        {"cuda_bf16", "half precision"},
        {"cuda_gl_interop", "graphics interoperation"},
        {"cuda_pipeline", "asynchronous copies in kernels"},
        {"cuda/", "libcu++"},
    };
    for (size_t i = 0; i < sizeof libraries / sizeof libraries[0]; i++) {
        char *missing = format_text("error: %s", libraries[i][0]);
        char *included = format_text("/usr/include/%s", libraries[i][0]);
        char *included_locally = format_text("/usr/local/include/%s", libraries[i][0]);
        bool found =
            strstr(text, missing) || strstr(text, included) || strstr(text, included_locally);
        free(missing);
        free(included);
        free(included_locally);
        if (found) {
            fprintf(stderr, "cudasim: the simulator does not support %s\n", libraries[i][1]);
            return true;
        }
    }
    return false;
}

static void explain_errors(const char *messages) {
    if (!refuse_library(messages) &&
        (strstr(messages, "error: 'cuda") != NULL || strstr(messages, "error: '__") != NULL)) {
        fputs("cudasim: if that name is spelt right, the simulator does not support it\n", stderr);
    }
}

static bool run_compiler(Words command) {
    // The messages are searched, so they must be the English ones.
    Words in_english = {0};
    add_words(&in_english, "env", "LC_ALL=C", NULL);
    add_all(&in_english, command);
    char *path = temporary_path("messages.txt");
    int status = run_command(in_english, path, 0);
    size_t size = 0;
    char *messages = read_file(path, &size);
    if (messages != NULL) {
        fwrite(messages, 1, size, stderr);
        explain_errors(messages);
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == 127) {
        stop(EXIT_MACHINE_FAILED, "%s is missing: install the package g++", command.at[0]);
    }
    free(messages);
    free(in_english.at);
    free(command.at);
    return status == 0;
}

static void add_instrumentation(Words *command, bool for_profile) {
    // The compiler calls __tsan_read4() and its kin at every access, and sanitizer/ defines them.
    // -Og keeps each access as it was written, and without -fno-elide-constructors gcc would not
    // report `p[i] = make_float4(...)` at all.
    add_words(command, "-Og", "-fsanitize=thread,bounds-strict,alignment",
              "--param=tsan-distinguish-volatile=1", "-fno-elide-constructors",
              "-fno-omit-frame-pointer", "-U_FORTIFY_SOURCE", "-Wno-tsan", NULL);
    // Expanded in line, these would go unseen. The canary catches an overrun through a pointer.
    add_words(command, "-fno-builtin-memset", "-fno-builtin-memcpy", "-fno-builtin-memmove",
              "-fstack-protector-strong", NULL);
    if (for_profile) {
        add_words(command, "-fsanitize-coverage=trace-pc", NULL);
    } else {
        add_words(command, "--param=tsan-instrument-func-entry-exit=0", NULL);
    }
}

static Words cuda_compiler(const Request *request) {
    Words command = {0};
    // nvcc's rules: integers wrap, pointers may pun, and narrowing is no error. The rest keeps
    // call stacks whole and makes a large frame touch the stack's guard page.
    add_words(&command, "g++", "-std=gnu++17", "-O2", "-g1", "-fwrapv", "-fno-strict-aliasing",
              "-fno-math-errno", "-ffp-contract=off", "-fno-optimize-sibling-calls",
              "-fstack-clash-protection", NULL);
    add_all(&command, request->compiler_flags);
    add_words(&command, "-Wno-narrowing", "-Wno-unknown-pragmas", NULL);
    // Findings then name a file as the user did, without the current folder before it.
    char *folder = getcwd(NULL, 0);
    if (folder != NULL && strcmp(folder, "/") != 0) {
        add_words(&command, keep(format_text("-fdebug-prefix-map=%s=.", folder)), NULL);
    }
    free(folder);
    if (request->sanitize || request->profile) {
        add_instrumentation(&command, request->profile);
    }
    return command;
}

bool rewrite_file(const char *path, FILE *out) {
    size_t size = 0;
    char *text = read_file(path, &size);
    if (text == NULL || out == NULL) {
        stop(EXIT_MACHINE_FAILED, "cannot rewrite %s", path);
    }
    bool succeeded = !refuse_library(text);
    char *error = succeeded ? rewrite_cuda(text, size, path, out) : NULL;
    if (error != NULL) {
        succeeded = false;
        fprintf(stderr, "%s\n", error);
    }
    if (fflush(out) != 0) {
        stop(EXIT_MACHINE_FAILED, "cannot write the rewritten form of %s", path);
    }
    free(error);
    free(text);
    return succeeded;
}

static bool compile_cuda(const Request *request, const char *source, const char *object) {
    char *preprocessed = temporary_path("preprocessed.ii");
    Words command = cuda_compiler(request);
    add_all(&command, request->preprocessor_flags);
    // The runtime tells our headers from the user's by this path, so links must not be resolved.
    add_words(&command, "-fno-canonical-system-headers", NULL);
    add_words(&command, "-isystem", installed("share/cuda-ladder/include"), "-idirafter",
              installed("share/cuda-ladder/book/common"), "-include",
              installed("share/cuda-ladder/include/cuda_runtime.h"), NULL);
    for (int i = 0; i < request->preprocessor_flags.count; i++) {
        if (strcmp(request->preprocessor_flags.at[i], "-MD") == 0) {
            add_words(&command, "-MQ", object, NULL);
        }
    }
    add_words(&command, "-E", "-x", "c++", source, "-o", preprocessed, NULL);
    if (!run_compiler(command)) {
        return false;
    }
    if (!has_one_meaning(preprocessed)) {
        return false;
    }
    char *rewritten = temporary_path("rewritten.ii");
    FILE *out = fopen(rewritten, "wb");
    bool succeeded = rewrite_file(preprocessed, out);
    fclose(out);
    if (!succeeded) {
        return false;
    }
    command = cuda_compiler(request);
    add_words(&command, "-c", rewritten, "-o", object, NULL);
    return run_compiler(command);
}

bool compile_file(const Request *request, const char *source, const char *object) {
    if (!has_ending(source, ".c")) {
        return compile_cuda(request, source, object);
    }
    Words command = {0};
    add_words(&command, "gcc", "-O2", "-g1", "-fopenmp", "-x", "c", "-c", source, "-o", object,
              NULL);
    add_all(&command, request->preprocessor_flags);
    return run_compiler(command);
}

// The settings are compiled in, so that a program built with -o keeps them.
static char *write_settings(const Request *request) {
    char *path = temporary_path("settings.cpp");
    FILE *file = fopen(path, "w");
    if (file == NULL) {
        stop(EXIT_MACHINE_FAILED, "cannot write %s", path);
    }
    fprintf(file, "#include <cudasim.h>\nCudasimSettings cudasim_settings = {%d, %d, %a};\n",
            request->sanitize, request->profile, request->timeout_seconds);
    fclose(file);
    return path;
}

bool build_program(const Request *request, const char *program) {
    bool instrumented = request->sanitize || request->profile;
    Words command = {0};
    // The runtime goes first and whole. Where it and the program use the same inline function, the
    // linker keeps the first copy, and the runtime must not call an instrumented one.
    add_words(&command, "g++", "-o", program, "-Wl,--whole-archive",
              installed(instrumented ? "lib/cuda-ladder/libcudasim-checked.a"
                                     : "lib/cuda-ladder/libcudasim-sim.a"),
              "-Wl,--no-whole-archive", "-isystem", installed("share/cuda-ladder/include"),
              write_settings(request), NULL);
    for (int i = 0; i < request->files.count; i++) {
        const char *file = request->files.at[i];
        if (has_ending(file, ".o") || has_ending(file, ".a") || has_ending(file, ".so")) {
            add_words(&command, file, NULL);
            continue;
        }
        char *object = temporary_path(keep(format_text("%d.o", i)));
        if (!compile_file(request, file, object)) {
            free(command.at);
            return false;
        }
        add_words(&command, object, NULL);
    }
    add_all(&command, request->linker_flags);
    // The book's display is linked only where it is installed and the program calls it.
    char *display = installed("lib/cuda-ladder/libbook.so");
    if (access(display, R_OK) == 0) {
        add_words(&command, "-Wl,--as-needed", display, "-Xlinker", "-rpath", "-Xlinker",
                  installed("lib/cuda-ladder"), NULL);
    }
    add_words(&command, "-fopenmp", "-lbacktrace", NULL);
    return run_compiler(command);
}
