#include "fields.h"

#include <ctype.h>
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

static void cut_comment(char *line) {
    line[strcspn(line, "#%")] = '\0';
    char *slashes = strstr(line, "//");
    if (slashes != NULL) {
        *slashes = '\0';
    }
    char *start = line + strspn(line, " \t");
    if (tolower((unsigned char)start[0]) == 'c' && !isgraph((unsigned char)start[1])) {
        *start = '\0';
    }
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

// Programs write 5 as "5.0". But "5.000" is five thousand in much of the world.
static bool is_zero_fraction(const char *text) {
    size_t zeros = text[0] == '.' ? strspn(text + 1, "0") : 0;
    return zeros > 0 && zeros != 3 && text[1 + zeros] == '\0';
}

long long field_integer(const TextFile *file, const char *field, const char *what, long long least,
                        long long most) {
    char *end = NULL;
    long long value = strtoll(field, &end, 10);
    if (end == field || (*end != '\0' && !is_zero_fraction(end))) {
        text_file_fail(file, "the %s is '%.40s': expected a whole number, in digits alone", what,
                       field);
    }
    if (value < least || value > most) {
        text_file_fail(file, "the %s is %.40s: expected %lld to %lld", what, field, least, most);
    }
    return value;
}
