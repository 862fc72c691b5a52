// Child processes.
#pragma once

#include "support.h"

// Runs a command, never through a shell, and returns its wait status. Its stderr goes to the file
// `errors`, unless that is NULL. It is killed after `seconds`, unless that is 0.
int run_command(Words command, const char *errors, double seconds);
