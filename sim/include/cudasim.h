// Optional: lets a program that knows it is simulated steer the checks and read what they found.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

// Whether the program was compiled with --sanitize or --profile.
int cudasim_is_instrumented(void);

// Switches the checks of an instrumented program. Call it before the first CUDA call.
void cudasim_enable_checks(int sanitize, int profile);

// Prints the profile so far, and returns everything seen since the last call as JSON:
// {"faults": 0, "findings": [], "warnings": [], "profile": []}. Release it with free().
char *cudasim_take_report(void);

// What the driver compiles into a program.
struct CudasimSettings {
    int sanitize, profile;
    double timeout_seconds;
};

#ifdef __cplusplus
}
#endif
