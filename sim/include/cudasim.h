// Optional: lets a program that knows it is simulated steer the checks and read what they found.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// Whether the program was compiled with --sanitize or --schedule.
int cudasim_is_instrumented(void);

// Switches the checks that the program was compiled with. Call it before the first CUDA call.
// Between launches it may be called again, to pause the profile.
void cudasim_enable_checks(int sanitize, int profile);

// As with --estimate, for a program that has its PTX. Between launches it may be switched off.
void cudasim_enable_estimates(int estimate);

// With a profile or estimates, gathers the "details" that --html draws.
void cudasim_enable_details(void);

// As with --card. Returns the card as people call it, or NULL if there is none of that name.
const char *cudasim_choose_card(const char *name);

// Gives a program the PTX that `cudasim --ptx` has written for its files, one after another, in
// place of any that was compiled in. The text must last.
void cudasim_use_ptx(const char *text);

// Findings quote their lines. A file that the current folder lacks is looked for in this one, whose
// name must last.
void cudasim_set_source_folder(const char *folder);

// How many GPUs there are, as with --devices. Call it before the first CUDA call.
enum { CUDASIM_MOST_DEVICES = 16 };
void cudasim_set_device_count(int count);

// As with --schedule, for the launches that follow. 0 is the usual order.
void cudasim_set_schedule(unsigned seed);

// A finding that ends a launch makes every later CUDA call fail, as on a GPU. After this call it
// does not, for a program that reads the findings itself.
void cudasim_go_on_after_findings(void);

// Prints the profile so far, and returns everything seen since the last call as JSON:
// {"faults": 0, "findings": [], "warnings": [], "profile": [], "kernels": [], "estimates": [],
// "details": []}. Release it with free().
char *cudasim_take_report(void);

// Whether a kernel's text would be lost if the program ended now. If so, that is reported.
int cudasim_printf_would_be_lost(void);

// In an instrumented program, logs the first 2^20 writes that kernels make to this memory.
void cudasim_log_writes(const void *memory, size_t bytes);

// Ends the log, and gives its writes one at a time: the place within that memory, and the writer's
// block and thread, each counted with x running fastest. Returns 0 when there are no more.
int cudasim_next_write(size_t *offset, size_t *bytes, unsigned *block, unsigned *thread);

// The write that cudasim_next_write() gave last: its blockIdx, its threadIdx and its source line.
void cudasim_describe_write(unsigned block[3], unsigned thread[3], int *line);

#ifdef __cplusplus
}
#endif
