// Decimal numbers as people and spreadsheets write them.
#pragma once

#include <stdbool.h>

typedef enum {
    COMMA_SEPARATES,  // 1,2,3 or 1, 2
    COMMA_IS_DECIMAL, // 1,5;2,25 or 1,5 2,25
    COMMA_IS_UNCLEAR, // each one might group thousands instead, as in 1,250
} CommaRole;

// What the commas of a whole file mean. Comments and lines of words have no say.
CommaRole comma_role_in(const char *text);

// Whether the line starts with a word, as a title does, rather than with a number or NaN.
bool starts_with_word(const char *line);

// Reads the likes of -12, 255.0, .5 and 1e1. Returns where the number ends, or NULL if none is
// here.
const char *read_number(const char *text, char decimal_mark, double *value);
