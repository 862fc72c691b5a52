# shellcheck shell=bash

both_the_example() {
    lesson 0 softmax --rows 1 --columns 3 --data numbered
    expect_all_ok
    expect_json '[.rungs[].name] == ["thread_per_row", "block_per_row", "online", "on_chip", "by_shape"]'
    expect_json '.rungs[] | [.out, [0.09003057, 0.24472847, 0.66524096]] | transpose[] | .[0] - .[1] | fabs < 1e-6'
}

# softmax_of RUNGS DATA ROWSxCOLUMNS...
softmax_of() {
    local shape
    for shape in "${@:3}"; do
        lesson 0 softmax --rung "$1" --data "$2" --rows "${shape%x*}" --columns "${shape#*x}"
        expect_all_ok
    done
}

# Around a warp and a block, and with more rows than a block has threads.
both_awkward_shapes() {
    softmax_of all small 1x1 5x33
    softmax_of all masked 1x1 5x257 1x51171
    softmax_of all numbered 2x257
    softmax_of thread_per_row,on_chip masked 260x2
}

# Rows of an odd length start at every place in a line.
both_each_length_at_which_on_chip_changes_its_kernel() {
    softmax_of on_chip masked 33x2017 5x2019 5x2048 2x32737 1x32768 2x32739 2x51169 1x51200
    softmax_of on_chip numbered 1x2019 1x50257
}

# Each share of a lane and each number of lanes, with a last block that is not full.
both_several_rows_to_a_warp() {
    softmax_of by_shape masked 259x1 131x4 67x5 35x9 35x16 19x17 19x33 19x48 11x49 11x96 7x97 7x129 7x256
}

# Enough rounds to use a mailbox again, the last with blocks that have no row; and a row too long for all the simulator's blocks.
both_several_blocks_to_a_row() {
    softmax_of by_shape masked 11x51171
    softmax_of by_shape numbered 1x270001
}

# The same on a whole card.
gpu_long_rows_past_one_grid() {
    softmax_of by_shape masked 5x9000001 1101x51201 30x32001
    softmax_of by_shape numbered 1x5000000
}

both_masks_give_exact_zeros() {
    lesson 0 softmax --rows 5 --columns 3 --data masked
    expect_json '.rungs[].out | .[12:] == [0, 0, 0] and (.[:12] | any(. == 0) and any(. > 0))'
}

test_rungs_are_clean() {
    local rungs rows columns
    while read -r rungs rows columns; do
        lesson 0 softmax --sanitize --rung "$rungs" --rows "$rows" --columns "$columns" --data masked
        expect_json '.rungs[] | .ok and (.findings + .warnings | length) == 0'
    done <<<$'all 5 1\nall 2 2100\nby_shape 70 17\nby_shape 1 24577\nby_shape 9 60001'
}

test_the_counts_that_the_page_shows() {
    lesson 0 softmax --profile
    expect_on_page ml_kernels/softmax '.rungs[] | ["`\(.name)`"] +
        (.profile | map(select(.space == "global")) | group_by(.access) | map(map(.requests * .sectors) | add)) | table_row'
    expect_json '[.rungs[] | [.profile[] | select(.space == "global") | .sectors / .ideal] | unique] == [[8], [1], [1], [1], [1]]'
}

test_a_long_row_fits_in_registers() {
    lesson 0 softmax --profile --rows 1 --columns 50257 --rung on_chip
    expect_json '.rungs[0].kernels[0] | .registers == 64 and .occupancy == 0.5 and .spill_bytes + .local_bytes == 0'
}

both_each_mistake_needs_its_own_data() {
    for bug in no_maximum no_rescale infinite_start; do
        lesson 1 softmax --bug $bug
    done
    lesson 1 softmax --bug no_maximum --data large
    lesson 0 softmax --bug no_maximum --data small
    lesson 1 softmax --bug no_rescale --data small
    lesson 0 softmax --bug no_rescale --columns 256
    lesson 0 softmax --bug infinite_start --data large
}

test_a_slip_that_plain_data_hides_is_caught() {
    edit_rung ml_kernels/softmax/4_on_chip.cu 'one_over(block_reduce(SUM, sum))' '1 / block_reduce(SUM, sum)'
    run 1 ./edited --device sim --json --rung on_chip
    expect_json '.rungs[0] | .ok == false and has("rechecked_on") and has("first_wrong")'
}

test_a_matrix_too_large_is_refused() {
    lesson 2 softmax --columns 2^31
    lesson 3 softmax --rows 2^30 --columns 2^30
}
