// One table of flags feeds both parsing and --help.
#pragma once

#include "common/picture.h"
#include "common/report/facts.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    FLAG_SWITCH,
    FLAG_INTEGER,
    FLAG_NUMBER,
    FLAG_SIZE,
    FLAG_CHOICE,
    FLAG_TEXT,
    FLAG_FILE,
} FlagKind;

// Made by the functions below. What the target holds then is the default, which --help shows,
// unless it is a value that the flag does not take, such as -1 or NULL for "none".
typedef struct {
    FlagKind kind;
    bool given;
    const char *name;       // without the dashes
    const char *value_name; // for --help; the choices of a FLAG_CHOICE, the endings of a FLAG_FILE
    const char *help;
    void *target;
    double min, max;
    char defaults[192]; // "default 1000; 4096 with --bench"
} Flag;

Flag flag_switch(const char *name, bool *target, const char *help);

// Takes 1048576, 2^20 or 1e6.
Flag flag_integer(const char *name, long long *target, long long min, long long max,
                  const char *help);

Flag flag_number(const char *name, double *target, double min, double max, const char *help);

// Takes N or WxH, each side from 1 to MAX_PICTURE_SIDE.
Flag flag_size(const char *name, Size *target, const char *help);

// Choices are written "book|ones|random". The target gets the position of the one given.
Flag flag_choice(const char *name, int *target, const char *choices, const char *help);

Flag flag_text(const char *name, const char **target, const char *value_name, const char *help);

// Takes a file's name with one of the endings, which are written ".png|.gif".
Flag flag_file(const char *name, const char **target, const char *endings, const char *help);

// Fills the targets or exits with 2. Moves the other words to the end of argv, and returns the
// position of the first.
int flags_parse(Flag *flags, int count, int argc, char **argv);

// Fills the target as if this value had been typed, unless the flag was given.
// A FLAG_TEXT keeps the pointer.
void flag_set_default(Flag *flag, const char *value);

// Adds "VALUE with CONDITION" to the defaults that --help shows.
void flag_describe_default(Flag *flag, const char *value, const char *condition);

// Adds the flag's value to the facts, under its name. A size is "width" and "height".
void flag_report(const Flag *flag, Facts *facts);

void flags_print_help(const Flag *flags, int count);

#ifdef __cplusplus
}
#endif
