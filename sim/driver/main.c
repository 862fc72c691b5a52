// cudasim: compiles CUDA for the CPU, and runs it.
#include "files.h"
#include "process.h"
#include "request.h"
#include "toolchain.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

// The program stops itself at its timeout and says where it was. This is for when it cannot.
enum { SECONDS_OF_GRACE = 5 };

// `seen` holds the members that the runtime wrote as the program ended.
static void write_report(const char *path, int code, bool compiled, int signal, const char *seen) {
    if (seen == NULL) {
        seen = "\"status\": null, \"findings\": [], \"warnings\": [], \"profile\": []";
    }
    char *unfinished = keep(format_text("%s.part", path));
    FILE *file = fopen(unfinished, "w");
    if (file == NULL) {
        stop(EXIT_MACHINE_FAILED, "cannot write %s: %s", path, strerror(errno));
    }
    fprintf(file, "{\"exit\": %d, \"compiled\": %s, \"signal\": %s, %s}\n", code,
            compiled ? "true" : "false", signal != 0 ? keep(format_text("%d", signal)) : "null",
            seen);
    if (fclose(file) != 0 || rename(unfinished, path) != 0) {
        int error = errno;
        remove(unfinished);
        stop(EXIT_MACHINE_FAILED, "cannot write %s: %s", path, strerror(error));
    }
}

static int run_program(const Request *request, const char *program) {
    char *seen_path = temporary_path("seen.json");
    setenv("CUDASIM_REPORT", seen_path, 1);
    Words command = {0};
    add_words(&command, program, NULL);
    add_all(&command, request->program_arguments);
    double limit = request->timeout_seconds;
    int status = run_command(command, NULL, limit > 0 ? limit + SECONDS_OF_GRACE : 0);
    free(command.at);

    int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    int code = signal != 0 ? 128 + signal : WEXITSTATUS(status);
    if (signal == SIGKILL && limit > 0) {
        fprintf(stderr, "cudasim: timeout: the program was killed after %g seconds\n", limit);
        code = EXIT_FINDING;
    } else if (signal != 0 && signal != SIGPIPE) {
        fprintf(stderr, "cudasim: the program ended with: %s\n", strsignal(signal));
    }
    if (request->report != NULL) {
        size_t size = 0;
        write_report(request->report, code, true, signal, keep(read_file(seen_path, &size)));
    }
    return code;
}

// The program is named after its first file, as it would be by hand.
static char *program_path(const char *source) {
    const char *name = basename(source);
    return temporary_path(keep(format_text("%.*s", (int)strcspn(name + 1, ".") + 1, name)));
}

int main(int argc, char **argv) {
    static Request request; // needed to the end
    request = read_request(argc, argv);
    const char *first_file = request.files.at[0];
    bool succeeded = false;
    if (request.rewrite_only) {
        succeeded = rewrite_file(&request, first_file, stdout);
    } else if (request.compile_only) {
        succeeded = compile_file(&request, first_file, request.output);
    } else if (request.output != NULL) {
        succeeded = build_program(&request, request.output);
    } else if (build_program(&request, program_path(first_file))) {
        return run_program(&request, program_path(first_file));
    } else if (request.report != NULL) {
        write_report(request.report, EXIT_BAD_INPUT, false, 0, NULL);
    }
    return succeeded ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
