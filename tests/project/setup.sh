# shellcheck shell=bash
# The scripts on other people's machines, whose tools are played by small scripts.

# pretend NAME: a program on PATH, whose text comes from stdin.
pretend() {
    mkdir -p "bin"
    { echo '#!/bin/bash' && cat; } >"bin/$1"
    chmod +x "bin/$1"
    PATH=$PWD/bin:$PATH
}

# pretend_toolkit FOLDER VERSION [COMPLAINT]
pretend_toolkit() {
    mkdir -p "$1/bin"
    cat >"$1/bin/nvcc" <<END
#!/bin/sh
case \$1 in
--version) echo "Cuda compilation tools, release $2, V$2.1" ;;
--list-gpu-arch) echo compute_86 ;;
*) echo "${3:-}" >&2; test -z "${3:-}" ;;
esac
END
    chmod +x "$1/bin/nvcc"
}

pretend_driver() {
    pretend nvidia-smi <<END
case \$1 in
*=driver_version) echo $1 ;;
*=compute_cap) echo 8.6 ;;
*=index*) echo "0, Card, 8.6, 6144 MiB" ;;
*) echo "| NVIDIA-SMI $1  KMD Version: $1  CUDA UMD Version: 0.0 |" ;;
esac
END
    echo "int cuDriverGetVersion(int *version) { *version = $2; return 0; }" |
        gcc -shared -x c - -o libcuda.so.1
    export LD_LIBRARY_PATH=$PWD
}

test_doctor_asks_the_driver() {
    pretend_toolkit new 13.0
    PATH=$PWD/new/bin:$PATH
    pretend_driver 610.43.02 13030
    run 0 "$ROOT/scripts/doctor"
    expect_text "610.43.02, for CUDA 13.3"
    expect_no_text "too old"
    pretend_driver 470.256.02 11040
    run 0 "$ROOT/scripts/doctor"
    expect_text "update it to 525"
    expect_no_text "Toolkit 11"
}

test_the_toolkit_that_will_do_is_chosen() {
    pretend_toolkit old 11.5
    pretend_toolkit fussy 12.0 "#error -- unsupported GNU version!"
    pretend_toolkit new 13.0
    pretend_toolkit fitting 12.4
    pretend_driver 550.54.14 12040
    PATH=$PWD/old/bin:$PWD/fussy/bin:$PWD/new/bin:$PWD/fitting/bin:$PATH run 0 "$ROOT/scripts/doctor"
    expect_text "CUDA 12.4, $PWD/fitting/bin/nvcc"
    expect_text "Passed over: $PWD/old/bin/nvcc is CUDA 11.5"
}

test_a_toolkit_that_clashes_with_glibc_gets_advice_that_helps() {
    local function
    for function in cospi rsqrt; do
        pretend_toolkit clashing 12.9 \
            "mathcalls.h(79): error: exception specification is incompatible with that of previous function \\\"$function\\\""
        PATH=$PWD/clashing/bin:$PATH CUDAHOSTCXX=/bin/false run 0 "$ROOT/scripts/doctor"
        expect_text "(CUDA 12.9) clashes with this system's glibc"
        expect_text "NVCC_APPEND_FLAGS='-U_GNU_SOURCE -D_DEFAULT_SOURCE'"
        expect_no_text CUDAHOSTCXX
    done
}

configure_in_scratch() {
    LADDER_BUILD=$PWD/build bash -c 'source "$ROOT/scripts/setup.bash" && configure -DLADDER_TESTS=OFF'
}

# A real toolkit on this machine is ruled out too, by its host compiler.
test_with_no_toolkit_that_will_do_the_simulator_is_built() {
    pretend_toolkit fussy 12.0 "#error -- unsupported GNU version!"
    PATH=$PWD/fussy/bin:$PATH CUDAHOSTCXX=/bin/false run 0 configure_in_scratch
    expect_equal "$(wc -l <stderr)" 1
    expect_text "the lessons will run in the simulator: $PWD/fussy/bin/nvcc (CUDA 12.0) cannot"
    expect_text "unsupported GNU version"
    grep -qx LADDER_CUDA:BOOL=OFF build/CMakeCache.txt
}

# The PTX is part of `all` where the Makefile names its target there.
test_a_plain_build_makes_ptx_once_there_is_an_nvcc() {
    local cmake
    cmake=("$(command -v cmake)" -S "$ROOT" -B build -G "Unix Makefiles" -DLADDER_CUDA=OFF)
    PATH=/usr/bin:/bin
    if command -v nvcc >/dev/null; then
        skip "cannot hide an nvcc in /usr/bin"
    fi
    run 0 "${cmake[@]}"
    run 1 grep '/all: .*hello-ptx' build/CMakeFiles/Makefile2
    pretend_toolkit build/lib/cuda-ladder/nvcc 13.0 # where scripts/run links the one that it fetches
    run 0 "${cmake[@]}"
    run 0 grep '/all: .*hello-ptx' build/CMakeFiles/Makefile2
}

# Our scripts around a project that builds in a second. Its ripple prints where it was built from.
small_clone() {
    mkdir "$1"
    cp -r "$ROOT/scripts" "$ROOT/lessons.txt" "$1"
    echo 'int puts(const char *); int main(void) { puts(__FILE__); }' >"$1/ripple.c"
    cat >"$1/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.22)
project(cuda-ladder C)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY bin)
add_executable(ripple ripple.c)
END
}

test_run_finds_its_clone() {
    local here
    here=$(pwd -P)
    unset LADDER_BUILD CMAKE_C_COMPILER_LAUNCHER
    small_clone first
    (cd first && mkdir -p ../other/scripts && CDPATH=$here/other:. scripts/run ripple) >stdout
    expect_equal "$(<stdout)" "$here/first/ripple.c"
    mv first "new name"
    ln -s "new name/scripts/run" link
    run 0 ./link 4
    expect_equal "$(<stdout)" "$here/new name/ripple.c"
    cp -a "new name" copy
    run 0 copy/scripts/run ripple
    expect_equal "$(<stdout)" "$here/copy/ripple.c"
    run 0 copy/scripts/run ripple
    expect_no_text "moved"
}

test_bench_skips_what_does_not_fit() {
    mkdir -p scripts docs/results
    cp -r "$ROOT/bench/figures" . && mkdir bench && mv figures bench
    cp "$ROOT/scripts/bench" scripts
    cat >README.md <<'END'
<!-- table: toy --big | time_us gb_per_s --><!-- end -->
<!-- chart: toy --big | time_us --><!-- end -->
Big: [?][big]. Small: [?][small], and again [?][small].

[big]: ? "toy --big | a.time_us / b.time_us"
[small]: ? "toy --small | a.time_us"
END
    pretend toy <<'END'
if [[ $1 == --big ]]; then
    echo "toy: this size needs 9000000000 bytes (9.0 GB) of device memory, and 5.7 GB are free" >&2
    exit 3
fi
echo '{"device": {"name": "Small Card"}, "rungs": [{"name": "a", "time_us": 12.5}]}'
END
    run 0 scripts/bench --programs bin --card Small-Card
    run 0 cat README.md
    expect_text "| all | skipped: this size needs 9000000000 bytes"
    expect_text "Big: [(skipped on this card)][big]. Small: [12.5][small], and again [12.5][small]."
    expect_text "[small]: docs/results/Small-Card/toy-small.json "
    run 0 scripts/bench --check --card Small-Card
    pretend toy <<<'echo "toy: no kernel image for this GPU" >&2; exit 3'
    run 1 scripts/bench --programs bin --card Small-Card
}

# Ours take 5 µs and 20, and a copy 10, except at the first shape, where by_shape takes 40.
test_bench_sweeps_the_shapes_of_a_seed() {
    mkdir -p scripts docs/results bench
    cp -r "$ROOT/bench/figures" bench
    cp "$ROOT/scripts/bench" scripts
    cat >README.md <<'END'
<!-- plot: transpose sweep | rows × columns --><!-- end -->
Mean [?][mean], worst [?][worst].

[mean]: ? "transpose sweep | by_shape.mean"
[worst]: ? "transpose sweep | by_shape.worst"
END
    pretend transpose <<'END'
row='{"name": "by_shape", "time_us": 5, "of_limit": 2}'
[[ -e $0.log ]] || row='{"name": "by_shape", "time_us": 40, "of_limit": 0.25}'
echo "$*" >>"$0.log"
echo '{"version": "1", "device": {"name": "Card"}, "rungs": [{"name": "several_each", "time_us": 20}, '"$row"']}'
END
    run 0 scripts/bench --programs bin --card Card
    grep -qF 'Mean [1.84][mean], worst [0.250][worst].' README.md
    grep -qF 'several_each: geometric mean 0.500' docs/images/charts/transpose-sweep.svg
    run 0 scripts/bench --programs bin --card Card
    expect_equal "$(sort -u bin/transpose.log | wc -l)" 25
    run 0 scripts/bench --programs bin --card Card --seed 1
    expect_equal "$(sort -u bin/transpose.log | wc -l)" 50
    pretend transpose <<<'exit 1'
    run 1 scripts/bench --programs bin --card Card
}
