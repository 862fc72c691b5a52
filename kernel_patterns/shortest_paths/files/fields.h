// The lines of a graph file, split into fields, and the numbers in those.
#pragma once

#include "common/text_file.h"

#include <stdbool.h>

enum { MOST_FIELDS = 64 };

typedef struct {
    char *text[MOST_FIELDS]; // the first MOST_FIELDS, without their padding and quotes
    int count;
} Fields;

// The next line that is neither empty nor a comment. Returns false at the end of the file.
bool fields_next(TextFile *file, Fields *fields);

// Whether it looks like some number, valid or not, rather than a word.
bool field_is_numeric(const char *field);

// Exits with 2 unless it is a whole number in range. `what` names it in the message.
long long field_integer(const TextFile *file, const char *field, const char *what, long long least,
                        long long most);
