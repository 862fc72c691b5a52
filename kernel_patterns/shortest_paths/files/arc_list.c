// Lines of `from to weight`. The nodes are whichever numbers occur, however far apart.
#define _GNU_SOURCE
#include "formats.h"

#include "common/fail.h"

#include <stdlib.h>
#include <string.h>

enum { FROM, TO, WEIGHT, ROLES, MOST_NAMES = 10 };

static const char *const COLUMN_NAMES[ROLES][MOST_NAMES] = {
    [FROM] = {"from", "source", "src", "start", "origin", "tail", "u"},
    [TO] = {"to", "target", "dst", "dest", "destination", "end", "head", "v"},
    [WEIGHT] = {"weight", "cost", "length", "distance", "dist", "w"},
};

typedef struct {
    int position[ROLES];
    int count; // of all columns, those that are ignored included
} Columns;

typedef struct {
    long long from, to;
    int weight;
} ListedArc;

// "From", "from_node" and "from node" all name the same column.
static bool names_role(const char *field, int role) {
    size_t length = strcspn(field, "_ -(");
    for (const char *const *name = COLUMN_NAMES[role]; *name != NULL; name++) {
        if (strlen(*name) == length && strncasecmp(field, *name, length) == 0) {
            return true;
        }
    }
    return false;
}

// The column that is named for this role, or -1 unless there is exactly one.
static int find_column(const Fields *heading, int role) {
    int position = -1;
    int matches = 0;
    for (int i = 0; i < heading->count; i++) {
        if (names_role(heading->text[i], role)) {
            position = i;
            matches++;
        }
    }
    return matches == 1 ? position : -1;
}

static Columns choose_columns(const TextFile *file, const Fields *heading, const Fields *first) {
    Columns named = {.count = heading->count};
    int found = 0;
    bool is_reordered = false;
    for (int role = 0; role < ROLES; role++) {
        named.position[role] = find_column(heading, role);
        found += named.position[role] >= 0;
        is_reordered |= named.position[role] >= 0 && named.position[role] != role;
    }
    // A heading with more words than there are columns is a title, or has names with spaces.
    if (found == ROLES && (heading->count <= first->count || !is_reordered)) {
        return named;
    }
    if (is_reordered && heading->count == first->count) {
        text_file_fail(file, "the header above does not say which column is which: "
                             "name them from, to and weight, or start a title with #");
    }
    return (Columns){{0, 1, 2}, ROLES};
}

static ListedArc read_arc(const TextFile *file, const Fields *fields, Columns columns) {
    const int *at = columns.position;
    int count = fields->count;
    if (count > columns.count || count <= at[FROM] || count <= at[TO] || count <= at[WEIGHT]) {
        text_file_fail(file,
                       "found %d fields, expected %d: from, to and weight, with one kind of "
                       "separator",
                       count, columns.count);
    }
    ListedArc arc;
    arc.from = field_integer(file, fields->text[at[FROM]], "node", 0, HIGHEST_NODE_NUMBER);
    arc.to = field_integer(file, fields->text[at[TO]], "node", 0, HIGHEST_NODE_NUMBER);
    arc.weight = (int)field_integer(file, fields->text[at[WEIGHT]], "weight", -HEAVIEST, HEAVIEST);
    return arc;
}

static int ascending(const void *first, const void *second) {
    long long a = *(const long long *)first;
    long long b = *(const long long *)second;
    return (a > b) - (a < b);
}

// Fills `numbers`, which has room for two for each arc, and returns how many differ.
static int collect_numbers(const ListedArc *listed, size_t arc_count, long long *numbers) {
    for (size_t i = 0; i < arc_count; i++) {
        numbers[2 * i] = listed[i].from;
        numbers[2 * i + 1] = listed[i].to;
    }
    qsort(numbers, 2 * arc_count, sizeof(long long), ascending);
    int count = 1;
    for (size_t i = 1; i < 2 * arc_count; i++) {
        if (numbers[i] != numbers[count - 1]) {
            numbers[count++] = numbers[i];
        }
    }
    return count;
}

static Graph renumber(const TextFile *file, const ListedArc *listed, int count, bool undirected) {
    long long *numbers = host_alloc(2 * (size_t)count, sizeof(long long));
    int node_count = collect_numbers(listed, (size_t)count, numbers);
    if (node_count > MOST_NODES) {
        text_file_fail(file, "there are %d nodes, and the limit is %d", node_count, MOST_NODES);
    }
    graph_require_memory(node_count, count, undirected);
    Arc *arcs = host_alloc((size_t)count, sizeof(Arc));
    for (int i = 0; i < count; i++) {
        arcs[i].from = node_numbered(numbers, node_count, listed[i].from);
        arcs[i].to = node_numbered(numbers, node_count, listed[i].to);
        arcs[i].weight = listed[i].weight;
    }
    Graph graph = graph_build(numbers, node_count, arcs, count, undirected);
    free(arcs);
    return graph;
}

// The line in hand, and one for every line end that is left.
static size_t most_lines_left(const TextFile *file) {
    size_t count = 2;
    for (size_t i = file->next; i < file->size; i++) {
        count += file->text[i] == '\n' || (file->text[i] == '\r' && file->text[i + 1] != '\n');
    }
    return count;
}

Graph arc_list_read(TextFile *file, const Fields *heading, Fields *fields, bool undirected) {
    Columns columns = choose_columns(file, heading, fields);
    ListedArc *listed = host_alloc(most_lines_left(file), sizeof(ListedArc));
    int count = 0;
    do {
        if (count == MOST_ARCS) {
            text_file_fail(file, "more arcs than the limit of %d", MOST_ARCS);
        }
        listed[count++] = read_arc(file, fields, columns);
    } while (fields_next(file, fields));
    Graph graph = renumber(file, listed, count, undirected);
    free(listed);
    return graph;
}
