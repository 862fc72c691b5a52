# shellcheck shell=bash
# cuBLAS, cuRAND, Thrust and CUB. On a GPU, NVIDIA's own libraries must give the same answers.

passes() {
    local source=$ROOT/tests/sim/libraries/$1.cu
    if [[ $DEVICE == gpu ]]; then
        run 0 nvcc -arch=native "$source" -o program "$2"
    else
        run 0 cudasim --sanitize --profile --checker none "$source" -o program "$2"
    fi
    run 0 ./program
    expect_no_text warning
    expect_equal "$(<stdout)" "0 failures"
}

both_cublas() {
    passes blas -lcublas
}

both_curand() {
    require_nvccs_header curand_kernel.h
    passes random -lcurand
}

both_thrust() {
    passes thrust -lcudart
}

both_cub() {
    passes cub -lcudart
}

test_cubs_storage_reused_too_soon_is_a_race_at_the_users_line() {
    run 1 cudasim --sanitize --checker none --report report.json -DREUSE_TOO_SOON \
        "$ROOT/tests/sim/libraries/cub.cu"
    expect_json '[.findings[].kind] == ["race"] and (.findings[0].file | endswith("/cub.cu"))' report.json
}

test_thrusts_exception_needs_no_header_of_its_own() {
    printf '#include <thrust/device_malloc.h>\nint main() { try {} catch (thrust::system_error &) {} }' >caught.cu
    run 0 cudasim --checker none caught.cu
}
