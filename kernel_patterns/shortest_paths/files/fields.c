#include "fields.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char PADDING[] = " \t\"'";

static char *trim(char *text) {
    text += strspn(text, PADDING);
    size_t length = strlen(text);
    while (length > 0 && strchr(PADDING, text[length - 1]) != NULL) {
        text[--length] = '\0';
    }
    return text;
}

// A spreadsheet writes these in place of a number. They must not pass as comments.
static bool is_error_cell(const char *word) {
    static const char *const errors[] = {"#N/A",   "#REF!", "#VALUE!", "#DIV/0!",
                                         "#NAME?", "#NUM!", "#NULL!"};
    for (size_t i = 0; i < sizeof errors / sizeof errors[0]; i++) {
        if (strncmp(word, errors[i], strlen(errors[i])) == 0) {
            return true;
        }
    }
    return false;
}

static bool starts_comment(const char *word) {
    return (word[0] == '#' && !is_error_cell(word)) || word[0] == '%' ||
           strncmp(word, "//", 2) == 0;
}

// A comment starts a word, so "50%" is a bad number and not a 50.
static void cut_comment(char *line) {
    char *word = line + strspn(line, " \t");
    bool is_dimacs_comment =
        tolower((unsigned char)word[0]) == 'c' && !isgraph((unsigned char)word[1]);
    while (*word != '\0' && !is_dimacs_comment && !starts_comment(word)) {
        word += strcspn(word, " \t");
        word += strspn(word, " \t");
    }
    *word = '\0';
}

// A line has one kind of separator, so that "1;2;3,5" shows up as a weight with a decimal comma.
static const char *separators_of(const char *line) {
    static const char *const kinds[] = {";", "|", ","};
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
        if (strpbrk(line, kinds[i]) != NULL) {
            return kinds[i];
        }
    }
    return " \t";
}

// The position of the next separator outside double quotes, or of the line's end.
static size_t field_length(const char *text, const char *separators) {
    bool is_quoted = false;
    size_t length = 0;
    for (; text[length] != '\0'; length++) {
        is_quoted ^= text[length] == '"';
        if (!is_quoted && strchr(separators, text[length]) != NULL) {
            break;
        }
    }
    return length;
}

// Between commas a field may be empty. Empty ones at the end are dropped: spreadsheets add them.
static void split(char *line, Fields *fields) {
    const char *separators = separators_of(line);
    fields->count = 0;
    for (int i = 0; i < MOST_FIELDS && *line != '\0'; i++) {
        line += strspn(line, " \t");
        char *end = line + field_length(line, separators);
        char *next = *end != '\0' ? end + 1 : end;
        *end = '\0';
        fields->text[i] = trim(line);
        if (fields->text[i][0] != '\0') {
            fields->count = i + 1;
        }
        line = next;
    }
}

bool fields_next(TextFile *file, Fields *fields) {
    for (char *line = text_file_next_line(file); line != NULL; line = text_file_next_line(file)) {
        cut_comment(line);
        split(line, fields);
        if (fields->count > 0) {
            return true;
        }
    }
    return false;
}

bool field_is_numeric(const char *field) {
    return isdigit((unsigned char)field[strspn(field, "+-.")]);
}

// Programs write 5 as "5.0" or "5.00e+00". But "5.000" is five thousand in much of the world.
static bool is_plain_number(const char *field) {
    const char *point = strchr(field, '.');
    bool may_be_thousands = point != NULL && strlen(point) == 4 && strpbrk(point, "eE") == NULL;
    return field[strspn(field, "0123456789+-.eE")] == '\0' && !may_be_thousands;
}

long long field_integer(const TextFile *file, const char *field, const char *what, long long least,
                        long long most) {
    char *end = NULL;
    double value = strtod(field, &end);
    if (end == field || *end != '\0' || !is_plain_number(field) || value != floor(value)) {
        text_file_fail(file, "the %s is '%.40s': expected a whole number, such as 1200", what,
                       field);
    }
    if (value < (double)least || value > (double)most) {
        text_file_fail(file, "the %s is %.40s: expected %lld to %lld", what, field, least, most);
    }
    return (long long)value;
}
