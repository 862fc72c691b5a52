// The only way to stdout: a table as the rows come, or one JSON object at the end.
#pragma once

#include "common/cli/rungs.h"
#include "common/compare.h"
#include "facts.h"

#ifdef __cplusplus
extern "C" {
#endif

// All zero means that nothing was timed.
typedef struct {
    double median_us;
    double spread; // interquartile range over the median
} Timing;

typedef struct {
    const RungInfo *rung;
    Check check;
    double bytes, flops; // the least that one run must move and compute; the rates follow from them
    double limit_us;     // the time at the measured ceiling (ceiling.h), or 0
    Timing timing;
    Facts *facts;             // use row_facts()
    char *printed;            // by the rung, if the lesson has kept that; report_row() frees it
    const char *skipped;      // why the rung could not run after all
    Facts *seen;              // by the simulator
    int findings;             // among what it has seen
    const char *rechecked_on; // see recheck.h
} Row;

// Pictures that mark wrong pixels are written into the folder of `out`.
void report_open(const char *program, const char *version, bool json, const char *out);

// Under a table of CPU times, says that --estimate gives better ones.
void report_offer_estimate(void);

// For --html. Exits with 3 if the page cannot be written.
void report_draw_at_close(const char *path);

// What is being solved. Add to it before the first row or note: it makes the table's title.
Facts *report_problem(void);

// Keys of the lesson's own, at the top of the JSON object. The table does not show them.
Facts *report_extras(void);

// Keys of the lesson's own in this row. The table shows them after its columns.
Facts *row_facts(Row *row);

// Gives the row whatever the simulator has found since it was last asked.
void report_take_findings(Row *row);

bool row_has_failed(const Row *row);

// Prints the row with its findings, and help with a wrong answer. A bug is explained.
void report_row(Row *row);

__attribute__((format(printf, 2, 3))) void report_skipped(const RungInfo *rung, const char *format,
                                                          ...);

// A line of prose for the reader; in JSON, an entry of "notes".
__attribute__((format(printf, 1, 2))) void report_note(const char *format, ...);

// The same, but kept for the end, so that it does not break up the table.
__attribute__((format(printf, 1, 2))) void report_footnote(const char *format, ...);

// The one footnote that --estimate prints: what its times stand for. The text is not copied.
void report_estimate_note(const char *note);

// Names a file that was written.
void report_file(const char *path);

// Names the files 0 to count - 1 of a pattern such as "frame_####.png".
void report_numbered_files(const char *pattern, int count);

// Returns the exit code: 1 if a row was wrong or the simulator found a fault. If every row was
// skipped, it exits with 2.
int report_close(void);

#ifdef __cplusplus
}
#endif
