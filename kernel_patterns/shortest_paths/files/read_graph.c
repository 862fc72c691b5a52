// Tells the formats apart by what the file holds.
#include "formats.h"

#define MOST_FILE_BYTES ((size_t)4 << 30)

// A title or a header row starts with a word, and does not end as an arc does.
static bool is_heading(const Fields *fields) {
    bool ends_like_arc = fields->count == 3 && field_is_numeric(fields->text[2]);
    return !field_is_numeric(fields->text[0]) && !ends_like_arc;
}

Graph graph_read(const char *path, bool undirected) {
    TextFile file = text_file_open(path, MOST_FILE_BYTES);
    Fields heading = {0};
    Fields fields;
    for (;;) {
        if (!fields_next(&file, &fields)) {
            text_file_fail(&file, "no arcs found: expected lines of three whole numbers, "
                                  "`from to weight`, or a DIMACS file");
        }
        if (dimacs_starts_with(&fields) || !is_heading(&fields)) {
            break;
        }
        heading = fields;
    }
    Graph graph = dimacs_starts_with(&fields) ? dimacs_read(&file, &fields, undirected)
                                              : arc_list_read(&file, &heading, &fields, undirected);
    text_file_close(&file);
    return graph;
}
