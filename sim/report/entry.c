#include "entry.h"

#include <limits.h>
#include <locale.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static const char *source_folder;

// Programs know this from cudasim.h.
void cudasim_set_source_folder(const char *folder) {
    source_folder = folder;
}

static FILE *open_source(const char *file) {
    FILE *source = fopen(file, "rb");
    if (source == NULL && source_folder != NULL) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", source_folder, file);
        source = fopen(path, "rb");
    }
    return source;
}

char *cudasim_source_line(const char *file, int line) {
    FILE *source = open_source(file);
    char *text = NULL;
    size_t room = 0;
    int lines_read = 0;
    while (source != NULL && lines_read < line && getline(&text, &room, source) > 0) {
        lines_read++;
    }
    char *found =
        line > 0 && lines_read == line ? strndup(text, strcspn(text, "\r\n")) : strdup("");
    free(text);
    if (source != NULL) {
        fclose(source);
    }
    return found;
}

char *cudasim_entry_text(const CudasimEntry *entry, bool is_finding) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fprintf(out, "%s:%d: %s: %s\n", entry->file, entry->line, is_finding ? "error" : "warning",
            entry->headline);
    char *source = cudasim_source_line(entry->file, entry->line);
    const char *unindented = source + strspn(source, " \t");
    if (*unindented != '\0') {
        fprintf(out, "    | %s\n", unindented);
    }
    free(source);
    for (const char *line = entry->details; *line != '\0'; line = strchr(line, '\n') + 1) {
        fprintf(out, "    %.*s\n", (int)strcspn(line, "\n"), line);
    }
    if (entry->launch_file != NULL) {
        fprintf(out, "    The launch is at %s:%d.\n", entry->launch_file, entry->launch_line);
    }
    if (entry->fix != NULL) {
        fprintf(out, "    Fix: %s\n", entry->fix);
    }
    fclose(out);
    return text;
}

static void write_string(const char *text, FILE *out) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t previous = uselocale(utf8);
    const char *end = text + strlen(text);
    fputc('"', out);
    while (text < end) {
        mbstate_t state = {0};
        wchar_t character = 0;
        ptrdiff_t length = (ptrdiff_t)mbrtowc(&character, text, (size_t)(end - text), &state);
        if (length <= 0 || character > 0x10ffff) {
            fputc('?', out);
            length = 1;
        } else if (character == '\n') {
            fputs("\\n", out);
        } else if (character < ' ' || character == '"' || character == '\\') {
            fprintf(out, "\\u%04x", (unsigned)character);
        } else {
            fwrite(text, 1, (size_t)length, out);
        }
        text += length;
    }
    fputc('"', out);
    uselocale(previous);
    if (utf8 != NULL) {
        freelocale(utf8);
    }
}

char *cudasim_json_string(const char *text) {
    char *json = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&json, &size);
    write_string(text, out);
    fclose(out);
    return json;
}

static void write_place(const char *file, int line, FILE *out) {
    fputs("\"file\": ", out);
    write_string(file, out);
    fprintf(out, ", \"line\": %d", line);
}

char *cudasim_entry_json(const CudasimEntry *entry, bool is_finding) {
    char *json = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&json, &size);
    fprintf(out, "{\"kind\": \"%s\", \"headline\": ", entry->kind);
    write_string(entry->headline, out);
    fputs(", ", out);
    write_place(entry->file, entry->line, out);
    if (entry->launch_file != NULL) {
        fputs(", \"launch\": {", out);
        write_place(entry->launch_file, entry->launch_line, out);
        fputs("}", out);
    }
    if (entry->other_file != NULL) {
        fputs(", \"other\": {", out);
        write_place(entry->other_file, entry->other_line, out);
        fputs("}", out);
    }
    char *text = cudasim_entry_text(entry, is_finding);
    fputs(", \"text\": ", out);
    write_string(text, out);
    free(text);
    fputs("}", out);
    fclose(out);
    return json;
}
