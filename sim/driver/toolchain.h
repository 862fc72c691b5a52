// Preprocess, rewrite, compile and link, with the host's g++. Each step prints the compiler's
// messages and returns false if it failed.
#pragma once

#include "request.h"

bool rewrite_file(const char *path, FILE *out);
bool compile_file(const Request *request, const char *source, const char *object);
bool build_program(const Request *request, const char *program);
