# shellcheck shell=bash

# The expected values are what gpu.js 2.24.1 returns, flattened.
both_examples_match_gpujs() {
    lesson 0 kernel_map --n 100
    expect_json '.examples.x_mod_2 == [0,1,0,1,0,1, 0,1,0,1,0,1]'
    expect_json '.examples.nested == [0,1,2, 3,4,5, 6,7,8]'
    expect_json '.examples.flat_x_plus_y == [4,6,8, 6,8,10, 8,10,12]'
    expect_json '.examples.flat_as_rows == [2,4,6, 1,3,5, 8,10,12]'
    expect_json '.examples.kept_on_device == [1,2,3, 4,5,6]'
    expect_json '.examples.difference == [-0.5, -2.5, -2.5, -0.5, 3.5, 9.5, 17.5, 27.5, 39.5, 53.5,
        69.5, 87.5, 107.5, 129.5, 153.5, 179.5, 207.5, 237.5, 269.5, 303.5]'
    expect_json '.examples.difference_plus_1 == [0.5, -1.5, -1.5, 0.5, 4.5, 10.5, 18.5, 28.5, 40.5,
        54.5, 70.5, 88.5, 108.5, 130.5, 154.5, 180.5, 208.5, 238.5, 270.5, 304.5]'
    expect_json '.examples | .multiply_sum == [0,1,2,3] and .multiply_result == [0,2,4,6]'
    expect_json '.examples | .divide_sum == [2,7,10] and .divide_result == [0.6666666865348816,3.5,2.5]'
}

test_examples_are_printed_as_nested_arrays() {
    run 0 kernel_map --device sim
    expect_text '[[0, 1, 0, 1, 0, 1], [0, 1, 0, 1, 0, 1]]'
    expect_text '[[4, 6, 8], [6, 8, 10], [8, 10, 12]]'
    expect_text '[0, 2, 4, 6]'
}

both_every_rung_at_awkward_sizes() {
    for n in 1 1027 100001; do
        lesson 0 kernel_map --n $n
        expect_all_ok
        expect_json '.rungs[0].name == "two_kernels" and .rungs[1].name == "fused"'
    done
}

test_rungs_and_examples_are_clean() {
    lesson 0 kernel_map --n 1027 --sanitize
    expect_all_ok
}

test_short_rows_is_named_by_line() {
    local line
    line=$(grep -n 'MISTAKE:' "$ROOT/kernel_patterns/kernel_map/bugs/short_rows.cu" | cut -d: -f1)
    lesson 1 kernel_map --bug short_rows
    expect_json "rung(\"short_rows\").findings[] | .kind == \"out_of_bounds\" and .line == $line"
    expect_json '.examples.short_rows[:8] == [1,2,3, 3,4,5, 5,6]'
    expect_text 'NaN on the CPU'
}

gpu_a_card_is_chosen_by_number() {
    lesson 0 kernel_map --gpu 0
    lesson 2 kernel_map --gpu 1023
}
