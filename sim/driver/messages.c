// Starts the compiler, and adds to its messages what the simulator does not support.
#include "toolchain.h"

#include "files.h"
#include "process.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

// NVIDIA's libraries show in the compiler's messages as missing files or, where the toolkit's
// headers are on the system's path, as included ones.
bool refuse_library(const char *text) {
    static const char *const libraries[][2] = {
        {"thrust/", "Thrust"},
        {"cub/", "CUB"},
        {"cooperative_groups", "cooperative groups"},
        {"cublas", "cuBLAS"},
        {"curand", "cuRAND"},
        {"cufft", "cuFFT"},
        {"cusparse", "cuSPARSE"},
        {"cuComplex", "cuComplex.h"},
        {"mma.h", "tensor cores"},
        {"cuda_fp16", "half precision"},
        {"cuda_bf16", "half precision"},
        {"cuda_gl_interop", "graphics interoperation"},
        {"gpu_anim", "graphics interoperation"},
        {"../common/gpu_anim", "graphics interoperation"},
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
    if (refuse_library(messages)) {
        return;
    }
    if (strstr(messages, "error: helper_") != NULL) {
        fputs("cudasim: that header is from NVIDIA's samples: give its folder with -I\n", stderr);
    } else if (strstr(messages, "error: 'cuda") != NULL || strstr(messages, "error: '__") != NULL ||
               strstr(messages, "error: 'struct cuda") != NULL) {
        fputs("cudasim: if that name is spelt right, the simulator does not support it\n", stderr);
    }
}

bool run_compiler(Words command) {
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
