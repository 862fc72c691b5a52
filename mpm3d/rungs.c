// The ladder. To add a rung, write its file and name its Solver here; the last one is the default.
#include "mpm.h"

extern const Solver atomic_solver;

const Solver *const gpu_solvers[] = {&atomic_solver};
const int gpu_solver_count = sizeof gpu_solvers / sizeof gpu_solvers[0];
