// Turns the command line into a graph and a source, or exits with 2.
#pragma once

#include "graph.h"

#include "common/lesson.h"

#ifdef __cplusplus
extern "C" {
#endif

// The lesson's own flags. A number that was not given is -1.
typedef struct {
    long long source, nodes, arcs;
    bool undirected;
    const char *distances_path;
} Request;

Graph input_graph(const Options *options, const Request *request);
int input_source(const Graph *graph, const Request *request);

#ifdef __cplusplus
}
#endif
