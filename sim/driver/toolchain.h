// Preprocess, rewrite, compile and link, with the host's g++. Each step prints the compiler's
// messages and returns false if it failed.
#pragma once

#include "request.h"

// messages.c. The first releases the command; the second says whether the text names a library that
// the simulator lacks.
bool run_compiler(Words command);
bool refuse_library(const char *text);

// compile.c
bool rewrite_file(const Request *request, const char *path, FILE *out);
bool compile_file(const Request *request, const char *source, const char *object);

// link.c
bool build_program(const Request *request, const char *program);
