// shortest_paths: Bellman-Ford, from a dense matrix to a frontier.
#include "files/files.h"
#include "input.h"
#include "paths.h"

#include "common/common.h"

typedef struct {
    RungInfo info;
    PathLauncher *launch;
} Rung;

// The limits count matrix entries or arcs, over all rounds.
static const Rung rungs[] = {
    {{"dense", RUNG, "a thread for each node, on the dense matrix", 5e10, 1e9}, launch_dense},
    {{"per_arc", RUNG, "a thread for each arc, and an early stop", 2e11, 5e7}, launch_per_arc},
    {{"frontier", RUNG, "only the nodes that have just changed"}, launch_frontier},
};

static int *upload_matrix(const Graph *graph) {
    size_t bytes = (size_t)graph->node_count * graph->node_count * sizeof(int);
    device_require_memory((double)bytes, (double)bytes);
    int *on_host = graph_dense_matrix(graph);
    int *on_device = NULL;
    CUDA_CHECK(cudaMalloc(&on_device, bytes));
    CUDA_CHECK(cudaMemcpy(on_device, on_host, bytes, cudaMemcpyHostToDevice));
    free(on_host);
    return on_device;
}

static void run_rung(const Rung *rung, Search search, const Reference *reference) {
    size_t bytes = search.node_count * sizeof(Distance);
    Distance *result = (Distance *)host_alloc(bytes, 1);
    device_poison(search.distances, bytes);
    device_poison(search.improved, bytes);
    int rounds = rung->launch(search);
    CUDA_CHECK(cudaMemcpy(result, search.distances, bytes, cudaMemcpyDeviceToHost));
    Row row = {
        .rung = &rung->info,
        .check = distances_compare(result, reference->distances, search.node_count),
    };
    distances_describe(row_facts(&row), result, search.node_count);
    fact_integer(row_facts(&row), "rounds", rounds);
    Timer timer = timer_for_row(&row);
    while (timer_next_sample(&timer)) {
        rung->launch(search);
    }
    if (device.is_gpu && row.check.ok) {
        fact_number(row_facts(&row), "vs_one_core", reference->time_us / row.timing.median_us);
    }
    report_row(&row);
    free(result);
}

static void run_ladder(const Graph *graph, Search search, const Reference *reference) {
    fact_text(fact_group(report_extras(), "reference"), "method", reference->method);
    fact_number(fact_group(report_extras(), "reference"), "time_us", reference->time_us);
    report_note("The reference, %s, takes %.0f us on one core.", reference->method,
                reference->time_us);
    for (int i = 0; i < COUNT_OF(rungs); i++) {
        const Rung *rung = &rungs[i];
        bool is_dense = rung->launch == launch_dense;
        double nodes = graph->node_count;
        double work = is_dense ? pow(nodes, 3) : (reference->most_hops + 1.0) * graph->arc_count;
        if (is_dense && nodes > MOST_DENSE_NODES && rung_is_chosen(&rung->info)) {
            report_skipped(&rung->info, "too large: the matrix is for up to %d nodes",
                           MOST_DENSE_NODES);
        } else if (lesson_should_run(&rung->info, work)) {
            search.matrix = is_dense ? upload_matrix(graph) : NULL;
            run_rung(rung, search, reference);
            CUDA_CHECK(cudaFree(search.matrix));
        }
    }
}

static Search upload_graph(const Graph *graph, int source) {
    Search search = {graph->node_count, graph->arc_count, source};
    size_t nodes = graph->node_count;
    size_t arc_bytes = graph->arc_count * sizeof(Arc);
    size_t index_bytes = (nodes + 1) * sizeof(int);
    CUDA_CHECK(cudaMalloc(&search.arcs, arc_bytes));
    CUDA_CHECK(cudaMalloc(&search.first_arc, index_bytes));
    CUDA_CHECK(cudaMalloc(&search.distances, nodes * sizeof(Distance)));
    CUDA_CHECK(cudaMalloc(&search.improved, nodes * sizeof(Distance)));
    CUDA_CHECK(cudaMalloc(&search.frontier, nodes * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&search.next_frontier, nodes * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&search.counter, sizeof(int)));
    CUDA_CHECK(cudaMemcpy(search.arcs, graph->arcs, arc_bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(search.first_arc, graph->first_arc, index_bytes, cudaMemcpyHostToDevice));
    return search;
}

int main(int argc, char **argv) {
    Request request = {.source = -1, .nodes = -1, .arcs = -1};
    const Flag flags[] = {
        flag_integer("source", &request.source, 0, HIGHEST_NODE_NUMBER,
                     "the node to start from, as the file numbers it (default: the lowest)"),
        flag_text("distances", &request.distances_path, "OUT", "write every node's distance"),
        flag_switch("undirected", &request.undirected, "every arc runs both ways"),
        flag_integer("nodes", &request.nodes, 1, MOST_NODES,
                     "of the random graph (default 500; a million with --bench)"),
        flag_integer("arcs", &request.arcs, 0, MOST_ARCS, "of the random graph (16 for each node)"),
    };
    const Lesson lesson = {
        .name = "shortest_paths",
        .about = "Bellman-Ford on a DIMACS file, a `from to weight` list, or a random graph.",
        .examples = "  shortest_paths roads.gr --source 1 --distances distances.txt\n"
                    "  shortest_paths links.csv --source 7 --undirected\n",
        .rungs = {rungs, COUNT_OF(rungs), sizeof(Rung)},
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .file_usage = "[FILE]",
        .most_files = 1,
    };
    Options options = lesson_start(&lesson, argc, argv);
    Graph graph = input_graph(&options, &request);
    int source = input_source(&graph, &request);
    fact_integer(report_problem(), "nodes", graph.node_count);
    fact_integer(report_problem(), "arcs", graph.arc_count);
    fact_integer(report_problem(), "source", graph.numbers[source]);
    Reference reference = reference_solve(&graph, source);
    Search search = upload_graph(&graph, source);

    run_ladder(&graph, search, &reference);
    if (request.distances_path != NULL) {
        distances_write(request.distances_path, &graph, reference.distances);
    }

    CUDA_CHECK(cudaFree(search.arcs));
    CUDA_CHECK(cudaFree(search.first_arc));
    CUDA_CHECK(cudaFree(search.distances));
    CUDA_CHECK(cudaFree(search.improved));
    CUDA_CHECK(cudaFree(search.frontier));
    CUDA_CHECK(cudaFree(search.next_frontier));
    CUDA_CHECK(cudaFree(search.counter));
    free(reference.distances);
    graph_free(&graph);
    return report_close();
}
