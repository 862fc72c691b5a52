#include "numbers.h"

#include <math.h>
#include <stddef.h>
#include <string.h>
#include <strings.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool starts_with_word(const char *line) {
    line += strspn(line, " \t\",;");
    size_t letters = strspn(line, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    bool is_nan = letters == 3 && strncasecmp(line, "nan", 3) == 0;
    bool is_infinity = letters == 3 && strncasecmp(line, "inf", 3) == 0;
    return letters > 0 && !is_nan && !is_infinity;
}

static CommaRole role_of(const char *comma, const char *line) {
    const char *first = comma;
    while (first > line && is_digit(first[-1])) {
        first--;
    }
    ptrdiff_t before = comma - first;
    size_t after = strspn(comma + 1, "0123456789");
    char next = comma[1 + after];
    bool has_other_mark = next == ',' || next == '.' || (first > line && first[-1] == '.');
    if (before == 0 || after == 0 || has_other_mark) {
        return COMMA_SEPARATES;
    }
    return after == 3 && before <= 3 && *first != '0' ? COMMA_IS_UNCLEAR : COMMA_IS_DECIMAL;
}

CommaRole comma_role_in(const char *text) {
    CommaRole verdict = COMMA_SEPARATES;
    for (const char *line = text; *line != '\0'; line += strspn(line, "\r\n")) {
        const char *next = line + strcspn(line, ",#\r\n");
        bool has_say = *next == ',' && !starts_with_word(line);
        for (; has_say && *next == ','; next += 1 + strcspn(next + 1, ",#\r\n")) {
            CommaRole role = role_of(next, line);
            if (role == COMMA_SEPARATES) {
                return role;
            }
            // A single 0,5 settles what 1,250 means elsewhere.
            verdict = verdict == COMMA_IS_DECIMAL ? verdict : role;
        }
        line = next + strcspn(next, "\r\n");
    }
    return verdict;
}

static const char *read_sign(const char *text, double *sign) {
    *sign = *text == '-' ? -1 : 1;
    return *text == '-' || *text == '+' ? text + 1 : text;
}

static const char *read_digits(const char *text, double *value) {
    for (; is_digit(*text); text++) {
        *value = 10 * *value + (*text - '0');
    }
    return text;
}

// strtod() rounds correctly to the last bit of a double, which makes it several times slower than
// this. A float needs only the first half of those bits.
const char *read_number(const char *text, char decimal_mark, double *value) {
    double sign = 1;
    double digits = 0;
    const char *start = read_sign(text, &sign);
    const char *end = read_digits(start, &digits);
    bool has_digits = end > start;

    double divisor = 1;
    if (*end == decimal_mark) {
        for (end++; is_digit(*end); end++) {
            has_digits = true;
            if (digits < 1e17) { // Later decimals change nothing, and enough of them overflow.
                digits = 10 * digits + (*end - '0');
                divisor *= 10;
            }
        }
    }
    *value = sign * digits / divisor;

    if (*end == 'e' || *end == 'E') {
        double exponent = 0;
        start = read_sign(end + 1, &sign);
        end = read_digits(start, &exponent);
        has_digits &= end > start;
        double scale = digits > 0 ? pow(10, exponent) : 1;
        *value = sign > 0 ? *value * scale : *value / scale;
    }
    return has_digits ? end : NULL;
}
