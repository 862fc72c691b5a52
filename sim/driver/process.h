// Child processes, and the temporary folder that they work in.
#pragma once

#include "support.h"

// A path in a private folder that is removed when cudasim ends.
char *temporary_path(const char *name);

// Runs a command, never through a shell, and returns its wait status. Its stderr goes to the file
// `errors`, unless that is NULL. It is killed after `seconds`, unless that is 0.
int run_command(Words command, const char *errors, double seconds);
