// Until rungs.c lists a bug.
#include "../mpm.h"
__attribute__((weak)) const Solver *const bug_solvers[1] = {NULL};
__attribute__((weak)) const int bug_solver_count = 0;
