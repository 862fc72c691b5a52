# shellcheck shell=bash
# Correct programs give the right answers and get no finding. On a GPU the same files, built by
# nvcc, show that these answers are the hardware's.

passes() {
    if [[ $DEVICE == gpu ]]; then
        run 0 "cuda_$1"
    else
        run 0 cudasim --sanitize "$ROOT/tests/sim/programs/$1.cu"
        expect_text "cudasim: 0 findings"
        run 0 cudasim "$ROOT/tests/sim/programs/$1.cu"
    fi
    expect_equal "$(tail -n 1 stdout)" "0 failures"
}

both_launches_and_declarations() {
    passes launches
}

both_local_arrays() {
    passes locals
}

both_host_and_device_sides() {
    passes sides
}

both_barriers_and_warps() {
    passes warps
}

# These race, and a GPU need not run them right. It usually does, and so must the simulator.
both_warps_in_lockstep() {
    if [[ $DEVICE == gpu ]]; then
        run 0 cuda_lockstep
    else
        run 1 cudasim --sanitize --report report.json "$ROOT/tests/sim/programs/lockstep.cu"
        expect_json '[.findings[].kind] | unique == ["race"]' report.json
        run 0 cudasim "$ROOT/tests/sim/programs/lockstep.cu"
    fi
    expect_equal "$(<stdout)" "0 failures"
}

both_reference_parameters() {
    passes references
}

both_locks_and_fences() {
    passes locks
}

both_atomics_and_intrinsics() {
    passes arithmetic
    expect_text "a kernel prints text and 1.0"
}

both_streams_and_graphs() {
    passes runtime
}

test_managed_and_pinned_memory() {
    passes host_memory
}

both_error_codes() {
    if [[ $DEVICE == gpu ]]; then
        run 0 cuda_errors
    else
        run 0 cudasim "$ROOT/tests/sim/programs/errors.cu"
    fi
    expect_equal "$(<stdout)" "0 failures"
}

# counts KERNEL SPACE ACCESS KEY VALUE
counts() {
    expect_json ".profile[] | select(.kernel == \"$1\" and .space == \"$2\" and .access == \"$3\")
                 | .$4 == $5" report.json
}

# The sectors and passes are those that Nsight Compute reports on an H100.
test_profile() {
    run 0 cudasim --profile --report report.json "$ROOT/tests/sim/programs/traffic.cu"
    counts "strided<1, 0>" global load sectors 4
    counts "strided<1, 1>" global load sectors 5
    counts "strided<2, 0>" global load sectors 8
    counts "strided<32, 0>" global load sectors 32
    counts wide global load sectors 16
    counts wide global load line 18
    counts diverging global load requests 16
    counts diverging global load sectors 4
    counts diverging global load lanes 24
    counts rejoining global load requests 40
    counts rejoining global store requests 4
    counts "column<32>" shared load passes 32
    counts "column<2>" shared store passes 2
    counts "column<33>" shared load passes 1
    counts "wide_shared<1>" shared load passes 4
    counts "wide_shared<2>" shared load passes 2
    counts "wide_shared<2>" shared store passes 4
    counts "colliding<4, 8>" global atomic sectors 32
    counts "colliding<4, 8>" global atomic collisions 28
    counts "colliding<4, 1>" global atomic sectors 8
    counts "colliding<7, 3>" global atomic sectors 14.5
    counts "colliding_shared<4, 1>" shared atomic passes 8
    counts "constant_reads<8>" constant load addresses 8
    expect_text "Profile of colliding"
}
