# --estimate. How near it comes is for bench/check_estimates.py to show; these test what it reports.

estimate() {
    run "$1" cudasim --estimate --checker none --report report.json "${@:2}"
}

test_each_limit_is_named_with_its_line() {
    cat >limits.cu <<'END'
#include <stdio.h>
enum { N = 1 << 25 };
__global__ void copy(const float4 *a, float4 *b) { int i = blockIdx.x * 256 + threadIdx.x;
    b[i] = a[i]; }
__global__ void alone(const float *a, float *b) { for (int i = 0; i < N; i++)
    b[i] = a[i]; }
__global__ void crowd(float *b) {
    atomicAdd(b, 1); }
__global__ void banks(float *b, int turns) { __shared__ volatile float tile[256][32];
    for (int i = 0; i < turns; i++) tile[threadIdx.x][i % 32] = i; }
__global__ void queue(const float4 *a, float4 *b, int *next) { __shared__ int first;
    for (;;) { __syncthreads(); if (threadIdx.x == 0) first = atomicAdd(next, 1024); __syncthreads(); if (first >= N / 4) return;
        b[first + threadIdx.x] = a[first + threadIdx.x]; } }
int main() {
    float *a, *b, ms; int *next, sms; cudaEvent_t start, stop;
    cudaMalloc(&a, 4 * N), cudaMalloc(&b, 4 * N), cudaMalloc(&next, 4), cudaMemset(next, 0, 4);
    cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
    cudaEventCreate(&start), cudaEventCreate(&stop), cudaEventRecord(start);
    copy<<<N / 1024, 256>>>((float4 *)a, (float4 *)b);
    cudaEventRecord(stop), cudaEventSynchronize(stop), cudaEventElapsedTime(&ms, start, stop);
    printf("{\"event_us\": %f, \"sms\": %d}\n", 1000 * ms, sms);
    alone<<<1, 1>>>(a, b);
    crowd<<<N / 256, 256>>>(b);
    banks<<<1056, 256>>>(b, 100), banks<<<1056, 256>>>(b, 10000000);
    queue<<<2 * sms, 1024>>>((float4 *)a, (float4 *)b, next);
}
END
    estimate 0 limits.cu
    expect_json '[.launches[:4][].estimate | [.limit, .line]] == [["dram", 4], ["latency", 6], ["atomics", 8], ["shared", 10]]' report.json
    expect_json '[.launches[:4][].estimate.lesson] == ["kernel_map", "vector_add", "histogram", "shared_bitmap"]' report.json
    # 268 MB at the 3.0 TB/s that a copy was measured at; and 32 wavefronts for each store.
    expect_json '.launches[0, 5].estimate.limits_us.dram | . > 85 and . < 94' report.json
    expect_json '.launches[3].estimate.limits_us.shared / (64 * 100 * 32 / 1980) | . > 0.99 and . < 1.01' report.json
    expect_json '.launches[4].estimate.limits_us.shared / .launches[3].estimate.limits_us.shared | . > 99000 and . < 101000' report.json
    expect_json ".sms == 132 and (.event_us - $(jq .launches[0].estimate.time_us report.json) | . > 0 and . < 2)"
    expect_text "the program's results are not computed"

    estimate 0 --card T4 limits.cu
    expect_json '.sms == 40 and .event_us > 800'
    expect_text "T4 (never checked)"
}

test_what_later_work_depends_on_is_computed() {
    cat >steered.cu <<'END'
#include <stdio.h>
enum { N = 1 << 22 };
__global__ void prepare(unsigned *turns) { unsigned i = blockIdx.x * 256 + threadIdx.x, x = i;
    for (int k = 0; k < 60; k++) x = x * x + (x >> 7);
    turns[i] = 1000 + (x == 12345); }
__global__ void spin(const unsigned *turns, float *out) { unsigned i = blockIdx.x * 256 + threadIdx.x; float x = i;
    for (unsigned k = 0; k < turns[i]; k++) x = x * x + 1;
    out[i] = x; }
int main() {
    unsigned *turns, first; float *out;
    cudaMalloc(&turns, 4 * N), cudaMalloc(&out, 4 * N), cudaMemset(turns, 0, 4 * N);
    prepare<<<N / 256, 256>>>(turns);
    spin<<<N / 256, 256>>>(turns, out);
    cudaMemcpy(&first, turns, 4, cudaMemcpyDeviceToHost);
    printf("%u\n", first);
}
END
    estimate 0 steered.cu
    expect_equal "$(<stdout)" 1000
    expect_json '.warnings == [] and .launches[1].estimate.instructions > 1000 * 4194304 / 32' report.json
}

test_streams_overlap_and_other_modes_say_what_events_time() {
    cat >streams.cu <<'END'
#include <stdio.h>
int main() {
    char *host, *device; float ms; cudaStream_t up, down; cudaEvent_t start, stop;
    cudaMallocHost(&host, 11 << 20), cudaMalloc(&device, 11 << 20), cudaStreamCreate(&up), cudaStreamCreate(&down);
    cudaEventCreate(&start), cudaEventCreate(&stop), cudaEventRecord(start);
    cudaMemcpyAsync(device, host, 5500000, cudaMemcpyHostToDevice, up);
    cudaMemcpyAsync(host + 5500000, device + 5500000, 5500000, cudaMemcpyDeviceToHost, down);
    cudaEventRecord(stop), cudaEventSynchronize(stop), cudaEventElapsedTime(&ms, start, stop);
    printf("%f\n", ms);
}
END
    estimate 0 streams.cu
    expect_json '. > 0.1 and . < 0.11' # 5.5 MB at 55 GB/s, both ways at once
    expect_no_text "time the CPU"
    run 0 cudasim --checker none streams.cu
    expect_text "these events time the CPU"
    run 2 cudasim --estimate --sanitize streams.cu
    run 2 cudasim --estimate --card h900 streams.cu
    expect_text "expected one of h100 h200"
}

test_a_lesson_ranks_its_rungs_on_every_card() {
    lesson 0 transpose --estimate --rows 2048 --columns 2048
    expect_json '.checks == ["estimate"] and all(.rungs[]; .ok and .clock == "estimate")'
    expect_json 'rung("naive").time_us > rung("shared_tile").time_us and rung("shared_tile").time_us > rung("several_each").time_us'
    expect_json 'rung("shared_tile").estimate | .limit == "shared" and .lesson == "shared_bitmap"'
    run 2 cudasim --card none x.cu
    local card cards
    cards=$(sed 's/.*one of //' stderr)
    for card in $cards; do
        lesson 0 ripple --estimate --size 64 --rung per_pixel --card "$card"
        expect_json ".rungs[0].estimate.card == \"$card\""
    done
    [[ ! -e ripple.png ]] || fail "a picture was written from a sample"
    run 2 ripple --estimate --bench
}

test_a_lesson_reports_nothing_from_uncomputed_results() {
    local flops='.rungs[0] | .tflop_per_s * .time_us'
    lesson 0 julia --estimate --size 256 --rung fewer_tests # so small that it is computed too
    local small
    small=$(jq "$flops" stdout)
    lesson 0 julia --estimate --size 2048 --rung fewer_tests
    expect_json "($flops) / (64 * $small) - 1 | fabs < 0.02"
    lesson 0 histogram --estimate --n 2^20 --rung lane_bins
    expect_json 'has("counts") | not'
    lesson 0 kernel_map --estimate --n 1000 --rung fused
    expect_json 'has("examples") | not'
}

test_idle_blocks_do_not_hide_the_busy_ones() {
    cat >idle.cu <<'END'
__global__ void work(float *out, int busy) { if (blockIdx.x >= busy) return;
    float x = threadIdx.x; for (int i = 0; i < 200; i++) x = x * x + 1; out[threadIdx.x] = x; }
int main() { float *out; cudaMalloc(&out, 1024); work<<<40000, 256>>>(out, 40000); work<<<400000, 256>>>(out, 40000); }
END
    estimate 0 idle.cu
    expect_json '.launches[1].estimate.limits_us.float / .launches[0].estimate.limits_us.float | . > 0.8 and . < 1.25' report.json
}

test_uncomputed_data_are_noticed_on_every_route() {
    local sorted='map({route, is_warned: (.report.warnings | any(.kind == "uncomputed_data")),
                       is_right: (.report.estimates[1].longest.instructions > 1e6 * 4096 * 8)})'
    estimate 0 "$ROOT/tests/sim/programs/uncomputed.cu" -- 1000000
    jq -s "$sorted" stdout >routes.json
    expect_json 'length == 7 and all(.[:6][]; .is_warned) and (.[6] | .is_right and (.is_warned | not))' routes.json
    estimate 0 "$ROOT/tests/sim/programs/uncomputed.cu" -- 300
    jq -s "$sorted" stdout >routes.json
    expect_json 'map(select(.is_warned).route) == ["constant", "host"] and all(.is_warned or .is_right)' routes.json
}

test_uncomputed_data_are_noticed_in_a_library_and_on_the_host() {
    require_nvccs_header cublas_v2.h
    cat >others.cu <<'END'
#include <cublas_v2.h>
__device__ float work(int turns) { float x = threadIdx.x; for (int i = 0; i < turns; i++) x = x * x + 1; return x; }
__global__ void prepare(float *turns) { turns[threadIdx.x] = work(10000000); }
__global__ void follow(const float *turns, float *out) { out[threadIdx.x] = work(turns[threadIdx.x]); }
__global__ void search(const float *turns, int *found) { if (work(10000000 + turns[0]) > 1) *found = 1; }
int main() {
    float *a, *b, *out, one = 1; int *found, *managed, flag; cublasHandle_t blas;
    cudaMalloc(&a, 1024), cudaMalloc(&b, 1024), cudaMalloc(&out, 1024), cudaMalloc(&found, 4), cudaMallocManaged(&managed, 4);
    cudaMemset(b, 0, 1024), cublasCreate(&blas);
    search<<<4096, 256>>>(b, found);
    cudaMemcpy(&flag, found, 4, cudaMemcpyDeviceToHost);
    search<<<4096, 256>>>(b, managed);
    prepare<<<4096, 256>>>(a);
    cublasSaxpy(blas, 256, &one, a, 1, b, 1);
    follow<<<1, 256>>>(b, out);
}
END
    estimate 0 others.cu -lcublas
    expect_json '[.warnings[] | select(.kind == "uncomputed_data").line] == [11, 12, 15]' report.json
}

test_a_long_simulation_goes_on_like_its_last_computed_step() {
    cat >steps.cu <<'END'
#include <stdio.h>
struct State { int *turns, *next; unsigned *out; };
__global__ void start(State s) { s.turns[threadIdx.x] = 1000; }
__global__ void step(State s) { unsigned x = threadIdx.x; int turns = s.turns[threadIdx.x];
    for (int i = 0; i < turns; i++) x += x >> 3 ^ i;
    s.out[blockIdx.x * 256 + threadIdx.x] = x;
    if (blockIdx.x == 0) s.next[threadIdx.x] = turns; }
int main() {
    State s; float ms[2]; cudaEvent_t began, ended;
    cudaMalloc(&s.turns, 1024), cudaMalloc(&s.next, 1024), cudaMalloc(&s.out, 1024 * 4096);
    cudaEventCreate(&began), cudaEventCreate(&ended);
    start<<<1, 256>>>(s);
    for (int i = 0; i < 5000; i++) {
        cudaMemset(s.next, 0, 1024), cudaEventRecord(began);
        step<<<4096, 256>>>(s);
        cudaEventRecord(ended), cudaEventSynchronize(ended), cudaEventElapsedTime(&ms[i > 0], began, ended);
        s = {s.next, s.turns, s.out};
    }
    printf("[%f, %f]\n", ms[0], ms[1]);
}
END
    estimate 0 steps.cu
    expect_json '.[1] / .[0] | . > 0.99 and . < 1.01'
    expect_json '[.warnings[] | [.kind, .line]] == [["uncomputed_data", 15]]' report.json
}

test_a_sweep_of_sizes_on_one_grid_keeps_its_sizes_apart() {
    cat >sweep.cu <<'END'
__global__ void scale(float *x, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) x[i] *= 2; }
int main() { float *x; cudaMalloc(&x, 4 << 26);
    for (int round = 0; round < 3; round++) for (int i = 1; i <= 16; i++) scale<<<1056, 256>>>(x, i << 22); }
END
    estimate 0 sweep.cu
    expect_json '[.launches[].estimate.time_us] | .[32:] == .[:16] and .[47] > 10 * .[32]' report.json
}
