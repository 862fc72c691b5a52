// Optional: lets a program that knows it is simulated steer the checks and read what they found.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

// Whether the program was compiled with --sanitize or --profile.
int cudasim_is_instrumented(void);

// Switches the checks of an instrumented program. Call it before the first CUDA call.
void cudasim_enable_checks(int sanitize, int profile);

// A finding that ends a launch makes every later CUDA call fail, as on a GPU. After this call it
// does not, for a program that reads the findings itself.
void cudasim_go_on_after_findings(void);

// Prints the profile so far, and returns everything seen since the last call as JSON:
// {"faults": 0, "findings": [], "warnings": [], "profile": []}. Release it with free().
char *cudasim_take_report(void);

#ifdef __cplusplus
}
#endif
