// From a source file to an object: preprocess for both sides, join, rewrite, compile.
#include "toolchain.h"

#include "files.h"
#include "sim/rewriter/rewrite.h"
#include "sim/rewriter/sides.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void add_instrumentation(Words *command, bool for_profile) {
    // The compiler calls __tsan_read4() and its kin at every access, and sanitizer/ defines them.
    // -Og keeps each access as it was written, and without -fno-elide-constructors gcc would not
    // report `p[i] = make_float4(...)` at all.
    add_words(command, "-Og", "-fsanitize=thread,bounds-strict,alignment",
              "--param=tsan-distinguish-volatile=1", "-fno-elide-constructors",
              "-fno-omit-frame-pointer", "-U_FORTIFY_SOURCE", "-Wno-tsan", NULL);
    // Expanded in line, these would go unseen. The canary catches an overrun of a local struct.
    add_words(command, "-fno-builtin-memset", "-fno-builtin-memcpy", "-fno-builtin-memmove",
              "-fstack-protector-strong", NULL);
    // Variables, static or not, then lie in the order of their declarations, with the gaps between.
    add_words(command, "-fdata-sections", NULL);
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
    // Without this, g++ takes the end of a function that forgets its `return` to be unreachable,
    // and removes the loop before it. nvcc runs such a program.
    add_words(&command, "-fsanitize=unreachable", NULL);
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

// Takes the rewriter's error, or NULL. Returns whether all went well.
static bool finish_rewriting(char *error, FILE *out) {
    if (fflush(out) != 0) {
        stop(EXIT_MACHINE_FAILED, "cannot write the rewritten program");
    }
    if (error == NULL) {
        return true;
    }
    fprintf(stderr, "%s\n", error);
    free(error);
    return false;
}

bool rewrite_file(const Request *request, const char *path, FILE *out) {
    size_t size = 0;
    char *text = read_own_file(path, &size);
    bool succeeded = finish_rewriting(rewrite_cuda(text, size, path, request->sanitize, out), out);
    free(text);
    return succeeded;
}

static Words preprocessor(const Request *request, const char *source, const char *object) {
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
    add_words(&command, "-E", "-x", "c++", source, NULL);
    return command;
}

static bool preprocess(const Request *request, const char *source, const char *object,
                       const char *joined) {
    char *device_path = temporary_path("device.ii");
    Words command = preprocessor(request, source, object);
    add_words(&command, "-D__CUDA_ARCH__=800", "-o", device_path, NULL);
    if (!run_compiler(command)) {
        return false;
    }
    char *host_path = temporary_path("host.ii");
    command = preprocessor(request, source, object);
    add_words(&command, "-w", "-o", host_path, NULL); // Warnings have been given once.
    if (!run_compiler(command)) {
        return false;
    }
    Side device = {0};
    Side host = {0};
    device.text = read_own_file(device_path, &device.size);
    host.text = read_own_file(host_path, &host.size);
    FILE *out = create_own_file(joined);
    bool succeeded =
        !refuse_library(device.text) && finish_rewriting(join_sides(device, host, out), out);
    fclose(out);
    free(device.text);
    free(host.text);
    return succeeded;
}

static bool compile_cuda(const Request *request, const char *source, const char *object) {
    char *preprocessed = temporary_path("preprocessed.ii");
    if (!preprocess(request, source, object, preprocessed)) {
        return false;
    }
    char *rewritten = temporary_path("rewritten.ii");
    FILE *out = create_own_file(rewritten);
    bool succeeded = rewrite_file(request, preprocessed, out);
    fclose(out);
    if (!succeeded) {
        return false;
    }
    Words command = cuda_compiler(request);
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
