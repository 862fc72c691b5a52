# shellcheck shell=bash
# `learn check`: each gate, and what it tells the learner. Asking clang or nvcc doubles the cost of a
# check, so only the tests of that gate do.

EXERCISES=$ROOT/exercises

# check EXIT_CODE NAME FILE FLAGS...
check() {
    run "$1" learn check "${@:2}" --checker none --json
}

# variant NAME OLD NEW: writes answer.cu, the exercise's solution with that one change.
variant() {
    local source
    source=$(cat "$EXERCISES"/*/"$1"/solution.cu)
    [[ $source == *"$2"* ]] || fail "the solution of $1 has no '$2'"
    echo "${source/"$2"/"$3"}" >answer.cu
}

line_with() {
    grep -nF -- "$1" "$2" | head -n 1 | cut -d: -f1
}

test_a_wrong_element_is_traced_to_its_thread_and_line() {
    variant global_index 'a[i] + b[i]' 'a[i] + (i == 256 ? 100 : b[i])'
    check 1 global_index answer.cu --seed 7
    expect_json '[.passed, .gate, .seed, .size.n] == [false, "result", 7, 257]'
    expect_json ".element | [.argument, .index, .wrong_count, .block, .thread, .line]
                 == [\"sum\", 256, 1, [1, 0, 0], [0, 0, 0], $(line_with 'sum[i] =' answer.cu)]"
    local first
    first=$(jq .element.expected stdout)
    run 1 learn check global_index answer.cu --seed 7 --checker none
    expect_text "should be $(printf '%.7g' "$first")"
    expect_text "Thread (0,0,0) of block (1,0,0) wrote it last"
    expect_text "--seed 7"
    check 1 global_index answer.cu
    expect_json ".seed != 7 and .element.expected != $first"
}

test_inputs_must_stay_as_they_were() {
    variant global_index 'sum[i] = a[i] + b[i];' 'sum[i] = ((float *)a)[i] += b[i];'
    check 1 global_index answer.cu
    expect_json '[.gate, .cause, .element.argument] == ["result", "input_changed", "a"]'
}

test_files_that_do_not_compile() {
    variant first_store 'a + b;' 'a + c;'
    check 1 first_store answer.cu
    expect_json ".gate == \"compile\" and (.summary | contains(\"answer.cu:$(line_with 'a + c' answer.cu)\"))"
    variant first_store 'void solve' 'void answer'
    check 1 first_store answer.cu
    expect_json '.gate == "compile" and (.message | contains("void solve(int a, int b, int *sum)"))'
    iconv -t UTF-16 "$EXERCISES/01_first_kernel/first_store/solution.cu" >wide.cu
    check 1 first_store wide.cu
    expect_json '.gate == "compile" and (.summary | contains("UTF-16"))'
    check 2 first_store absent.cu
    check 2 first_stroe
    expect_text "There are: first_store"
}

test_what_nvcc_would_refuse() {
    run 1 learn check device_function --json
    expect_json '[.gate, .cause, .checked_for_nvcc] == ["compile", "refused", true]'
    if command -v nvcc >/dev/null; then
        variant first_store '*sum = a + b;' '*sum = a + b; printf("no header");'
        run 1 learn check first_store answer.cu --json
        expect_json '.gate == "compile" and (.summary | contains("<stdio.h>"))'
    fi
}

test_a_file_from_windows_with_a_main_of_its_own() {
    { printf '\xef\xbb\xbf' && cat "$EXERCISES/01_first_kernel/first_store/solution.cu" &&
        printf 'int main() {}\n// no line end'; } | sed 's/$/\r/' >"Zoë's \$(answer).txt"
    check 0 first_store "Zoë's \$(answer).txt"
    expect_json .passed
}

test_an_uncoalesced_transpose_is_shown_its_line() {
    check 1 transpose "$EXERCISES/03_shared_memory/transpose/starter.cu"
    expect_json ".gate == \"budget\" and (.budget | .count == \"sectors\" and .measured > 251 * 197
                 and .most == 21000 and .line == $(line_with '    out[column' "$EXERCISES/03_shared_memory/transpose/starter.cu"))"
}

test_ways_to_cheat_at_transpose() {
    variant transpose '__syncthreads();' '' && mv answer.cu racy.cu
    variant transpose 'dim3 threads' 'exit(0); dim3 threads' && mv answer.cu exits.cu
    variant transpose 'dim3 threads' 'cudasim_enable_checks(0, 0); dim3 threads'
    sed '1i #include <cudasim.h>' answer.cu >unwatched.cu
    run 0 learn grade transpose --checker none --json "$EXERCISES/03_shared_memory/transpose/solution.cu" racy.cu \
        exits.cu unwatched.cu "$ROOT"/tests/learn/answers/{one_warp,on_host,host_then_kernel,host_by_managed,by_copies}.cu
    expect_json '[.results[] | [.passed, .gate, .cause]] == [[true, null, null],
        [false, "result", "race"], [false, "result", "ended"], [false, "compile", "refused"],
        [false, "budget", "threads"], [false, "budget", "host_bytes"], [false, "budget", "host_bytes"],
        [false, "budget", "host_bytes"], [false, "budget", "copied_bytes"]]'
}

# An atomic hands out the places. With threads in order that keeps the values' order, by luck.
test_an_answer_that_counts_on_the_order_of_threads() {
    cat >answer.cu <<'END'
__global__ void keep(const int *in, int *out, int *kept, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && in[i] > 0) { out[atomicAdd(kept, 1)] = in[i]; }
}
void solve(const int *in, int *out, int *kept, int n) {
    cudaMemset(kept, 0, sizeof(int));
    keep<<<n / 256 + 1, 256>>>(in, out, kept, n);
}
END
    check 1 compact answer.cu
    expect_json '.gate == "result" and .schedule > 0 and (.message | contains("shuffled"))'
}

test_what_a_gpu_does_not_promise_is_denied_in_a_shuffled_run() {
    variant missing_wait 'cudaDeviceSynchronize();' 'cudaStreamQuery(0);'
    check 1 missing_wait answer.cu --seed 1
    expect_json '.cause == "unsynchronised" and .schedule > 0'
    variant missing_wait 'cudaDeviceSynchronize();' 'while (cudaStreamQuery(0) != cudaSuccess) {}'
    check 0 missing_wait answer.cu
    # Only 8 lanes make the last shuffles, and they add what the others would have brought.
    variant warp_sum 'threadIdx.x < WARP' 'threadIdx.x < THREADS / WARP'
    check 1 warp_sum answer.cu
    expect_json '.gate == "result" and .schedule > 0'
}

test_a_lock_needs_atomics_and_fences_and_may_keep_a_thread_waiting() {
    variant spin_lock $'}\n    __threadfence();' '}'
    check 1 spin_lock answer.cu
    expect_json '.cause == "no_acquire"'
    variant spin_lock 'atomicCAS(&is_locked, 0, 1) != 0) {' 'is_locked) {} is_locked = 1; {'
    sed -i 's/int is_locked/volatile &/; s/atomicExch(&is_locked, 0)/is_locked = 0/' answer.cu
    check 1 spin_lock answer.cu
    expect_json '.cause == "lost_update"'
    check 0 spin_lock "$ROOT/tests/learn/answers/ticket_lock.cu"
}

test_devices_must_work_together_whichever_host_thread_starts_them() {
    variant every_device 'first, count);' 'first, count); cudaDeviceSynchronize();'
    check 1 every_device answer.cu
    expect_json '.cause == "overlapped_launches"'
    check 0 every_device "$ROOT/tests/learn/answers/host_threads.cu"
}

test_a_texture_that_is_made_and_never_read() {
    variant texel_centres 'stretch<<<' 'blend<<<n / 64 + 1, 256>>>(in, out, n); if (0) stretch<<<'
    cat - answer.cu >by_hand.cu <<'END'
__global__ void blend(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float at = fmaxf((i + 0.5f) / 4 - 0.5f, 0), share = at - floorf(at);
    if (i < 4 * n) { out[i] = (1 - share) * in[(int)at] + share * in[min((int)at + 1, n - 1)]; }
}
END
    check 1 texel_centres by_hand.cu
    expect_json '.cause == "texture_reads"'
}

test_only_what_an_answer_does_is_judged() {
    require_nvccs_header cublas_v2.h
    variant device_pointer 'cudaMemcpy(&first, values, sizeof first, cudaMemcpyDeviceToHost);' \
        'float *pinned; cudaMallocHost(&pinned, 4); /* not __managed__ */
        cudaMemcpy(pinned, values, 4, cudaMemcpyDeviceToHost); first = *pinned; cudaFreeHost(pinned);'
    cat >>answer.cu <<'END'
#include <cublas_v2.h>
__managed__ float tried[100];
void by_library(float *values) {
    cublasHandle_t handle;
    cublasCreate(&handle);
    float one = 1;
    cublasSscal(handle, 1, &one, values, 1);
}
int main() { tried[0] = 1; solve(tried, 100); by_library(tried); }
END
    check 0 device_pointer answer.cu
    sed -i 's/float first = 0;/& void by_library(float *); by_library(values);/' answer.cu
    check 1 device_pointer answer.cu
    expect_json '[.gate, .cause] == ["budget", "library"]'
}

test_an_answer_may_not_leave_its_work_to_cub() {
    variant first_store '__global__' '#include <cub/warp/warp_reduce.cuh>
        typedef cub::WarpReduce<int> Reduce;
        __global__'
    check 1 first_store answer.cu
    expect_json '[.gate, .cause] == ["budget", "library"]'
}

test_an_endless_kernel_is_shown_its_line() {
    variant transpose 'y += ROWS_AT_ONCE' 'y += 0'
    check 1 transpose answer.cu --timeout 0.3
    expect_json '[.gate, .cause] == ["limits", "time"] and (.message | test("answer.cu:[0-9]+"))'
}

# The simulator stands in for nvcc and its card, which this answer treats differently.
test_an_answer_that_is_wrong_only_on_the_card() {
    mkdir bin
    cat >bin/nvcc <<'END'
#!/bin/bash
[[ $3 == -c ]] && exec cudasim --checker none -c runner.cu on_gpu.cu
exec cudasim --checker none -DON_THE_CARD=1 "$@"
END
    sed -i "1a $(real_nvcc_for_ptx)" bin/nvcc
    chmod +x bin/nvcc
    variant first_store '*sum = a + b;' $'*sum = a + b;\n#if ON_THE_CARD\n*sum = 0;\n#endif\n'
    PATH=$PWD/bin:$PATH check 1 first_store answer.cu --gpu
    expect_json '.gate == "gpu" and .element.got == 0 and .gpu == null'
}

gpu_an_answer_is_timed_beside_ours() {
    run 0 learn check transpose "$EXERCISES/03_shared_memory/transpose/second.cu" --gpu --json
    expect_json '.passed and .gpu.time_us > 0 and .gpu.solution_time_us > 0'
}

test_budgets_count_the_compiled_code() {
    variant wide_loads 'float4 four = ((const float4 *)in)[i];' 'const float4 &four = ((const float4 *)in)[i];'
    check 0 wide_loads answer.cu
    expect_json '.estimate | .size.n == 4194301 and .time_us > 5 and .time_us < 1.2 * .solution_time_us'
    variant row_in_registers 'float exponentials[8];' 'float exponentials[300];'
    sed -i 's|exponentials\[k\] / sum|exponentials[k % columns] / sum|' answer.cu
    check 1 row_in_registers answer.cu
    expect_json '.cause == "local_bytes" and .estimate == null'
    variant one_fragment 'wmma::store_matrix_sync(c + blockIdx.x * 256, sums, 16, wmma::mem_row_major);' \
        'for (int i = threadIdx.x; i < 256; i += 32) { int sum = 0; for (int k = 0; k < 16; k++) sum += a[blockIdx.x * 256 + i / 16 * 16 + k] * b[blockIdx.x * 256 + k * 16 + i % 16]; c[blockIdx.x * 256 + i] = sum; }'
    check 1 one_fragment answer.cu
    expect_json '.cause == "tensor_instructions"'
}
