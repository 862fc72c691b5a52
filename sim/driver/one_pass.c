#include "one_pass.h"

#include "support.h"

#include <stdlib.h>
#include <string.h>

static bool asks_which_side(char *line) {
    line[strcspn(line, "/")] = '\0'; // A comment may mention it.
    return line[strspn(line, " \t")] == '#' && strstr(line, "__CUDA_ARCH__") != NULL &&
           strpbrk(line, "<>=") == NULL;
}

static bool check_file(const char *path) {
    size_t size = 0;
    char *text = read_file(path, &size);
    char *rest = text;
    bool is_fine = true;
    for (int number = 1; rest != NULL && is_fine; number++) {
        if (asks_which_side(strsep(&rest, "\n"))) {
            fprintf(stderr,
                    "%s:%d: error: the simulator does not support telling host from device by "
                    "__CUDA_ARCH__: write a __host__ and a __device__ function instead\n",
                    path, number);
            is_fine = false;
        }
    }
    free(text);
    return is_fine;
}

// A file begins with the marker `# 1 "name"`, which a system header's follows with the flag 3.
bool has_one_meaning(const char *preprocessed) {
    const char *marker = "# 1 \"";
    size_t size = 0;
    char *text = read_file(preprocessed, &size);
    char *rest = text;
    bool is_fine = true;
    while (rest != NULL && is_fine) {
        char *line = strsep(&rest, "\n");
        if (strncmp(line, marker, strlen(marker)) != 0) {
            continue;
        }
        char *flags = line + strlen(marker);
        const char *path = strsep(&flags, "\"");
        if (flags != NULL && strchr(flags, '3') == NULL && !strstr(path, "cuda-ladder/include/")) {
            is_fine = check_file(path);
        }
    }
    free(text);
    return is_fine;
}
