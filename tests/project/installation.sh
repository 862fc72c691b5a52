# shellcheck shell=bash
# Installed and packaged programs need nothing from the checkout or the build.

works_from() {
    local bin=$PWD/$1/bin
    [[ -z $(find "$1" -type l) ]]
    run 0 "$bin/raytrace_spheres" --device sim --size 40x30 --json
    expect_all_ok
    run 0 "$bin/mpm3d" snowball --device sim --grid 16 --frames 1 --size 32 --json
    run 1 "$bin/dot_product" --bug missing_barrier --sanitize --html run.html
    expect_text "race in shared memory"
    expect_text "| tree[threadIdx.x] = sum;"
    grep -q __global__ run.html
    run 0 "$bin/cudasim" --sanitize -o still "$ROOT/tests/sim/book/still.cu"
    run 0 ./still
    expect_equal "$(picture pixel still.png 30 190)" "30 190 7 255"
    "$bin/learn" solution first_store >answer.cu
    # An installation has no nvcc, and takes the one on PATH.
    PATH=$PATH:$(dirname "$(real_nvcc)") run 0 "$bin/learn" grade first_store answer.cu --checker none
    expect_text "1 of 1 passed"
    run 0 ldd ./still
    expect_no_text "$BUILD"
}

test_an_installation_can_be_moved() {
    cmake --install "$BUILD" --prefix "$PWD/first" >/dev/null
    mv first "möved, with spaces"
    works_from "möved, with spaces"
}

test_the_packages() {
    cpack --config "$BUILD/CPackConfig.cmake" -B "$PWD" >/dev/null
    dpkg -f cuda-ladder_*.deb Depends | grep -F "libc6 (>= $(getconf GNU_LIBC_VERSION | cut -d' ' -f2))"
    dpkg -x cuda-ladder_*.deb deb
    works_from deb/usr
    tar -xzf cuda-ladder-*.tar.gz
    diff -r deb/usr cuda-ladder-*-Linux
}

test_scripts_list_and_report() {
    run 0 "$ROOT/scripts/run"
    expect_equal "$(awk '/^ *[0-9]/ {print $1, $2}' stdout)" "$(all_lessons | nl -w1 -s' ')"
    expect_text "dot_product         shared memory, barriers"
    run 2 "$ROOT/scripts/run" mpm
    expect_text "There are: $(all_lessons | xargs)"
    run 0 "$ROOT/scripts/run" doctor
    expect_equal "$(cut -d' ' -f1 stdout | grep -cE '^(compiler|toolkit|driver|display|ffmpeg)$')" 5
}
