// The driver's own files. Each of these stops the program if it fails.
#pragma once

#include <stdio.h>

// In a folder that is removed when the driver ends.
char *temporary_path(const char *name);

// The simulator's files are found relative to PREFIX/bin/cudasim.
char *installed(const char *path);

char *read_own_file(const char *path, size_t *size);
FILE *create_own_file(const char *path);
