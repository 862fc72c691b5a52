// Reads the format `sphere.in`: a count, then seven numbers for each sphere.
#include "numbers.h"
#include "scene.h"

#include "common/fail.h"
#include "common/text_file.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { FIELDS = 7, LONGEST_QUOTE = 40 };

static const size_t LARGEST_FILE = (size_t)1 << 32;

// Within a billion, the squares that the kernels work with cannot overflow a float.
static const struct {
    const char *name, *kind;
    double least, most;
} fields[FIELDS] = {
    {"x", "a position", -1e9, 1e9}, {"y", "a position", -1e9, 1e9}, {"z", "a position", -1e9, 1e9},
    {"radius", "a length", 0, 1e9}, {"red", "a colour", 0, 255},    {"green", "a colour", 0, 255},
    {"blue", "a colour", 0, 255},
};

typedef struct {
    TextFile file;
    CommaRole commas;
    Scene scene;          // `spheres` is NULL until the count has been read
    int numbers;          // how many have followed the count
    float values[FIELDS]; // of the sphere being read
    long long odd_line;   // the first line that ended in the middle of a sphere
} Parser;

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == '"';
}

static bool is_separator(const Parser *parser, char c) {
    return c == ';' || (c == ',' && parser->commas == COMMA_SEPARATES);
}

static bool ends_word(const Parser *parser, char c) {
    return c == '\0' || is_blank(c) || is_separator(parser, c);
}

// For messages, which quote the word as it was written.
static int word_length(const Parser *parser, const char *word) {
    int length = 0;
    while (length < LONGEST_QUOTE && !ends_word(parser, word[length])) {
        length++;
    }
    return length;
}

static const char *read_word(const Parser *parser, const char *word, double *value) {
    const char *end = read_number(word, parser->commas == COMMA_IS_DECIMAL ? ',' : '.', value);
    if (end != NULL && ends_word(parser, *end)) {
        return end;
    }
    const char *cause = "is not a number: expected the likes of -2.5 or 1e3, or # before a comment";
    if (end != NULL && *end == ',' && parser->commas == COMMA_IS_UNCLEAR) {
        cause = "may have a decimal comma or a thousands comma: write 1.25 or 1250";
    } else if (end != NULL && *end == '.' && parser->commas == COMMA_IS_DECIMAL) {
        cause = "has a point, but other numbers have decimal commas: use decimal points throughout";
    }
    text_file_fail(&parser->file, "'%.*s' %s", word_length(parser, word), word, cause);
}

// A lost number shifts all that follow, so the trouble shows later than its cause.
static const char *shift_hint(const Parser *parser) {
    if (parser->odd_line == 0) {
        return "";
    }
    static char hint[80];
    snprintf(hint, sizeof hint, " (line %lld is the first to end in the middle of a sphere)",
             parser->odd_line);
    return hint;
}

static void take_count(Parser *parser, const char *word, double count) {
    if (!(count >= 0 && count <= MOST_SPHERES && count == floor(count))) {
        text_file_fail(&parser->file,
                       "the count is %.*s: expected a whole number from 0 to %d before the spheres",
                       word_length(parser, word), word, MOST_SPHERES);
    }
    // A number and its separator take two bytes at least, so a false count costs no memory.
    size_t room = parser->file.size / 2 / FIELDS;
    parser->scene.count = (int)count;
    parser->scene.spheres = host_alloc((size_t)fmin(count, (double)room), sizeof(Sphere));
}

static void take_field(Parser *parser, const char *word, double value) {
    int sphere = parser->numbers / FIELDS;
    int field = parser->numbers % FIELDS;
    if (sphere == parser->scene.count) {
        text_file_fail(&parser->file,
                       "the count is %d, but more numbers follow: expected the count, then "
                       "x y z radius red green blue for each sphere%s",
                       parser->scene.count, shift_hint(parser));
    }
    if (!(value >= fields[field].least && value <= fields[field].most)) {
        text_file_fail(&parser->file, "%s of sphere %d is %.*s: expected %s from %.0f to %.0f%s",
                       fields[field].name, sphere + 1, word_length(parser, word), word,
                       fields[field].kind, fields[field].least, fields[field].most,
                       shift_hint(parser));
    }
    float *values = parser->values;
    values[field] = (float)value;
    parser->numbers++;
    if (field == FIELDS - 1) {
        parser->scene.spheres[sphere] =
            (Sphere){values[0], values[1], values[2], values[3], values[4], values[5], values[6]};
    }
}

// Among comma separators a decimal comma splits one number in two, and shifts all that follow. The
// sign of it is a line of more than one sphere's numbers that ends in the middle of another.
static void refuse_split_numbers(const Parser *parser, const char *line) {
    int words = 0;
    bool has_comma_in_digits = false;
    for (const char *c = line; *c != '\0'; c++) {
        words += !ends_word(parser, c[0]) && ends_word(parser, c[1]);
        has_comma_in_digits |=
            c > line && *c == ',' && !ends_word(parser, c[-1]) && isdigit((unsigned char)c[1]);
    }
    int of_spheres = parser->scene.spheres == NULL ? words - 1 : words;
    if (has_comma_in_digits && of_spheres > FIELDS &&
        (parser->numbers + (long long)of_spheres) % FIELDS != 0) {
        text_file_fail(&parser->file,
                       "%d numbers, where a sphere has 7: decimal commas among comma separators "
                       "are ambiguous, so write decimal points or separate with semicolons",
                       of_spheres);
    }
}

static void read_numbers(Parser *parser, const char *line) {
    bool is_first = true;
    int separators = 0;
    for (const char *next = line; *next != '\0';) {
        if (ends_word(parser, *next)) {
            separators += is_separator(parser, *next);
            next++;
            continue;
        }
        // Spreadsheets pad lines with empty fields, but one between two numbers is a lost value.
        if (!is_first && separators > 1) {
            text_file_fail(&parser->file, "an empty field before '%.*s': expected a number there",
                           word_length(parser, next), next);
        }
        const char *word = next;
        double value = 0;
        next = read_word(parser, word, &value);
        if (parser->scene.spheres == NULL) {
            take_count(parser, word, value);
        } else {
            take_field(parser, word, value);
        }
        is_first = false;
        separators = 0;
    }
}

// A title is skipped. So are column heads, unless they promise another order than ours.
static void check_heading(const Parser *parser, char *line) {
    const char *separators = " \t\",;";
    int words = 0;
    int axes = 0;
    bool in_order = true;
    for (char *word = strtok(line, separators); word != NULL; word = strtok(NULL, separators)) {
        int initial = tolower((unsigned char)word[0]);
        axes += word[1] == '\0' && initial >= 'x' && initial <= 'z';
        in_order &= words < FIELDS && initial == fields[words].name[0];
        words++;
    }
    if (axes == 3 && !in_order) {
        text_file_fail(&parser->file, "expected the columns x y z radius red green blue, in order");
    }
}

static void read_line(Parser *parser, char *line) {
    line[strcspn(line, "#")] = '\0';
    // After the count, a line with digits is a sphere, even if its x is "N/A".
    bool may_be_heading = parser->scene.spheres == NULL ||
                          (parser->numbers == 0 && strpbrk(line, "0123456789") == NULL);
    if (may_be_heading && starts_with_word(line)) {
        check_heading(parser, line);
        return;
    }
    if (parser->commas == COMMA_SEPARATES && strchr(line, ',') != NULL) {
        refuse_split_numbers(parser, line);
    }
    read_numbers(parser, line);
    if (parser->odd_line == 0 && parser->numbers % FIELDS != 0) {
        parser->odd_line = parser->file.line;
    }
}

static void check_complete(const Parser *parser) {
    int whole = parser->numbers / FIELDS;
    if (parser->scene.spheres == NULL) {
        text_file_fail(&parser->file, "no numbers: expected a count, then x y z radius red green "
                                      "blue for each sphere");
    }
    if (parser->numbers % FIELDS != 0) {
        text_file_fail(&parser->file,
                       "the count is %d, but the file ends before the %s of sphere %d%s",
                       parser->scene.count, fields[parser->numbers % FIELDS].name, whole + 1,
                       shift_hint(parser));
    }
    if (whole < parser->scene.count) {
        text_file_fail(&parser->file, "the count is %d, but the file ends after %d spheres",
                       parser->scene.count, whole);
    }
}

Scene scene_load(const char *path) {
    Parser parser = {.file = text_file_open(path, LARGEST_FILE)};
    parser.commas = comma_role_in(parser.file.text);
    for (char *line; (line = text_file_next_line(&parser.file)) != NULL;) {
        read_line(&parser, line);
    }
    check_complete(&parser);
    text_file_close(&parser.file);
    return parser.scene;
}
