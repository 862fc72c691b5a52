// The format of the 9th DIMACS challenge: `p sp NODES ARCS`, and then `a FROM TO WEIGHT` for each
// arc. The nodes are 1 to NODES.
#define _GNU_SOURCE
#include "formats.h"

#include "common/fail.h"

#include <stdlib.h>
#include <string.h>

enum { SHORTEST_ARC_LINE = 7 };

static bool is_kind(const Fields *fields, const char *letter) {
    return strcasecmp(fields->text[0], letter) == 0;
}

bool dimacs_starts_with(const Fields *fields) {
    bool is_arc = is_kind(fields, "a") && fields->count == 4 && field_is_numeric(fields->text[1]);
    return is_arc || is_kind(fields, "p");
}

static Arc read_arc(const TextFile *file, const Fields *fields, int node_count) {
    if (!is_kind(fields, "a") || fields->count != 4) {
        text_file_fail(file, "expected `a FROM TO WEIGHT`, or a comment that starts with `c`");
    }
    Arc arc;
    arc.from = (int)field_integer(file, fields->text[1], "node", 1, node_count) - 1;
    arc.to = (int)field_integer(file, fields->text[2], "node", 1, node_count) - 1;
    arc.weight = (int)field_integer(file, fields->text[3], "weight", -HEAVIEST, HEAVIEST);
    return arc;
}

Graph dimacs_read(TextFile *file, Fields *fields, bool undirected) {
    if (!is_kind(fields, "p") || fields->count != 4 || strcasecmp(fields->text[1], "sp") != 0) {
        text_file_fail(file, "expected `p sp NODES ARCS` before the first arc");
    }
    int node_count = (int)field_integer(file, fields->text[2], "number of nodes", 1, MOST_NODES);
    int arc_count = (int)field_integer(file, fields->text[3], "number of arcs", 0, MOST_ARCS);
    // The memory taken follows what the file can hold, not what it claims.
    size_t room = file->size / SHORTEST_ARC_LINE;
    Arc *arcs = host_alloc((size_t)arc_count < room ? (size_t)arc_count : room, sizeof(Arc));
    int count = 0;
    while (fields_next(file, fields)) {
        if (strncasecmp(fields->text[0], "c", 1) == 0) {
            continue; // In this format a comment needs no space after its letter.
        }
        Arc arc = read_arc(file, fields, node_count);
        if (count == arc_count) {
            text_file_fail(file, "more arcs than the %d that the `p` line announces", arc_count);
        }
        arcs[count++] = arc;
    }
    if (count < arc_count) {
        text_file_fail(file, "the file ends after %d of the %d arcs that the `p` line announces",
                       count, arc_count);
    }
    graph_require_memory(node_count, arc_count, undirected);
    Graph graph = graph_build(numbers_from_one(node_count), node_count, arcs, count, undirected);
    free(arcs);
    return graph;
}
