# shellcheck shell=bash

# solves TEXT REACHED SUM FLAGS...: every rung gives this answer for a file of this text.
solves() {
    printf '%b' "$1" >graph.txt
    lesson 0 shortest_paths graph.txt "${@:4}"
    expect_json ".rungs | length == 3 and all(.ok and .reached == $2 and .distance_sum == $3)"
}

# refuses TEXT MESSAGE FLAGS...
refuses() {
    printf '%b' "$1" >graph.txt
    lesson 2 shortest_paths graph.txt "${@:3}"
    expect_text "$2"
}

both_seeded_graph() {
    lesson 0 shortest_paths --nodes 203 --arcs 500 --seed 5 --source 3
    expect_all_ok
    expect_json '.reference.method == "dijkstra" and .problem == {nodes: 203, arcs: 500, source: 3}'
    expect_json 'rung("dense").rounds == 202 and rung("per_arc").rounds < 40'
    expect_json '.rungs[] | .reached > 100 and .reached < 203'
}

both_parallel_arcs_loops_and_unreachable_nodes() {
    solves 'c five nodes\np sp 5 6\na 1 2 9\na 1 2 4\na 1 2 7\na 2 2 0\na 2 3 1\na 4 1 1\n' 3 9 \
        --source 1 --distances out/distances.txt
    expect_equal "$(<out/distances.txt)" $'1 0\n2 4\n3 5\n4 inf\n5 inf'
    expect_json '.files == ["out/distances.txt"]'
}

both_sums_past_32_bits() {
    solves '1 2 2147483647\n2 3 2147483647\n3 4 2147483647\n' 4 12884901882
}

both_negative_weights() {
    solves '1 2 2\n1 3 5\n3 2 -9\n2 4 1\n7 8 -1\n8 7 -1\n8 1 -5\n' 4 -2
    expect_json '.reference.method == "bellman_ford"'
}

both_graph_with_no_arcs() {
    solves 'p sp 1 0\n' 1 0
}

both_large_graph_skips_the_dense_matrix() {
    lesson 0 shortest_paths --nodes 20001 --arcs 60000 --undirected --rung dense,per_arc,frontier
    expect_all_ok
    expect_json '(rung("dense").skipped | contains("too large")) and rung("frontier").reached > 19000'
}

test_negative_cycle_is_named() {
    echo old >distances.txt
    refuses '1 2 1\n2 3 1\n3 4 -5\n4 2 1\n' 'negative cycle' --distances distances.txt
    expect_text '2 <- 4 <- 3 <- 2'
    expect_equal "$(<distances.txt)" old
    refuses '1 1 -1\n' 'negative cycle'
    refuses '1 2 -1\n' 'negative cycle' --undirected
    solves '1 2 -1\n2 1 1\n' 2 -1
}

test_negative_cycle_in_a_large_graph_is_found_at_once() {
    seq 200000 | awk '{ print $1, $1 + 1, 1000000 } END { print 2, 1, -1000001 }' >graph.txt
    lesson 2 shortest_paths graph.txt
    expect_text 'negative cycle'
}

test_arcs_are_directed_unless_asked() {
    solves '1 2 3\n2 3 4\n' 2 4 --source 2
    solves '1 2 3\n2 3 4\n' 3 7 --source 2 --undirected
}

test_node_numbers_are_the_files_own() {
    solves '9000000000 0 2\n0 70 3\n' 3 7 --source 9000000000 --distances out.csv
    expect_equal "$(<out.csv)" $'0,2\n70,5\n9000000000,0'
    refuses '0 70 3\n' 'no such node' --source 1
}

test_lists_as_people_save_them() {
    solves '1\t2\t3\r\n2\t3\t4' 3 10
    solves '\xef\xbb\xbfFrom,To,Weight\n1,2,3\n,,\n2, 3, 4,\n' 3 10
    solves 'Roads of the town\n\nfrom;to;weight\n"1";"2";"3"\r2;3;4.0\r' 3 10
    solves '# roads\n% more\nc and more\n  1   2  +3 # first\n\n2 3 4 // second\n' 3 10
    solves '1.00e+00 2.00e+00 3.00e+00\n2 3 4\n' 3 10
    solves 'p sp 3 2\nc-----\na 1 2 3\na 2 3 4\n' 3 10
    solves 'a,b,c\n1,2,3\n2,3,4\n' 3 10
    solves 'from node to node weight\n1 2 3\n2 3 4\n' 3 10
    solves 'weight target source\n3 2 1\n4 3 2\n' 3 10
    solves ',source,target,name,cost\n0,1,2,"High St, north",3\n1,2,3,,4\n' 3 10
    solves 'Roads\nC note\r\nP SP 3 2\r\n\r\nA\t1\t2\t3\r\na 2 3 4' 3 10
}

test_bad_files_name_the_line_and_the_cause() {
    refuses '' 'graph.txt:1: no arcs found'
    refuses '1 2 3\n2 3\n' 'graph.txt:2: found 2 fields'
    refuses '1,2,3\n2,3,1,000\n' 'graph.txt:2: found 4 fields'
    refuses '1 2 3\n\n2 3 1.5\n' "graph.txt:3: the weight is '1.5'"
    refuses '1;2;1,5\n' "graph.txt:1: the weight is '1,5'"
    refuses '1 2 1.000\n' "graph.txt:1: the weight is '1.000'"
    refuses '1,2,3\n#N/A,2,3\n' "graph.txt:2: the node is '#N/A'"
    refuses '#REF!,2,3\n1,2,3\n' "graph.txt:1: the node is '#REF!'"
    refuses '1 2 50%\n' "graph.txt:1: the weight is '50%'"
    refuses '1,,3\n' "graph.txt:1: the node is ''"
    refuses 'Rome Milan 5\n1 2 3\n' "graph.txt:1: the node is 'Rome'"
    refuses '1 2 3\nx y z\n' "graph.txt:2: the node is 'x'"
    refuses '1 -2 3\n' 'graph.txt:1: the node is -2'
    refuses '1 2 2147483648\n' 'graph.txt:1: the weight is 2147483648'
    refuses 'weight,a,b\n1,2,3\n' 'which column is which'
    refuses 'a 1 2 3\n' 'graph.txt:1: expected `p sp'
    refuses 'p sp 2 1\na 1 3 1\n' 'graph.txt:2: the node is 3: expected 1 to 2'
    refuses 'p sp 2 200000000\na 1 2 1\n' 'graph.txt:2: the file ends after 1 of the 200000000'
    refuses 'p sp 2 1\na 1 2 1\na 2 1 1\n' 'graph.txt:3: more arcs than the 1'
    refuses 'p sp 2 1\np sp 2 1\n' 'graph.txt:2: expected `a FROM'
    refuses 'p sp 4000000000 1\n' 'graph.txt:1: the number of nodes is 4000000000'
    lesson 2 shortest_paths missing.gr
    expect_text 'cannot read missing.gr'
}

test_the_graph_is_never_overwritten() {
    refuses '1 2 3\n' 'would overwrite' --distances ./graph.txt
    expect_equal "$(<graph.txt)" '1 2 3'
}

test_rungs_are_clean() {
    lesson 0 shortest_paths --nodes 70 --arcs 700 --sanitize
    expect_all_ok
}

# More finds than a block of `frontier` has room for in shared memory.
both_one_node_with_many_arcs() {
    seq 2 3001 | awk '{ print 1, $1, 5; print $1, $1 + 3000, 1 }' >graph.txt
    lesson 0 shortest_paths graph.txt --rung frontier
    expect_json '.rungs[0] | .ok and .reached == 6001 and .distance_sum == 33000'
}
