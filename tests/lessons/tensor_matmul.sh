# shellcheck shell=bash

both_the_example() {
    lesson 0 tensor_matmul --n 2 --k 3 --data numbered
    expect_all_ok
    expect_json '[.rungs[].name] == ["wmma", "shared_tiles", "pipelined", "swizzled", "wgmma", "persistent", "by_shape"]'
    expect_json '.rungs[] | select(.ok).c == [14, 32, 32, 77]'
    if [[ $DEVICE == sim ]]; then
        expect_json '.rungs[].ok'
    fi
}

# products_of RUNGS "M N K"...
products_of() {
    local shape m n k
    for shape in "${@:2}"; do
        read -r m n k <<<"$shape"
        lesson 0 tensor_matmul --m "$m" --n "$n" --k "$k" --rung "$1"
        expect_json '.rungs[] | select(has("skipped") | not) | .ok and .checked == "all"'
    done
}

# Around a fragment, a slice and a tile. Once padded, these are like the example and the second
# check, so the simulator needs only one rung for them.
test_awkward_shapes_are_padded() {
    products_of pipelined "1 1 1" "17 129 33" "128 15 64"
}

test_many_slices() {
    products_of all "3 5 300"
}

# Six tiles for four blocks, which go round their pipelines in each. Then k is split.
test_the_rungs_in_ptx_are_clean_when_they_loop() {
    lesson 0 tensor_matmul --sanitize --m 520 --n 130 --k 330 --rung swizzled,wgmma,persistent
    expect_json '.rungs[] | .ok and (.findings + .warnings | length) == 0'
    lesson 0 tensor_matmul --sanitize --m 9 --n 9 --k 14000 --rung by_shape
    expect_json '.rungs[] | .ok and .splits > 1 and (.findings + .warnings | length) == 0'
}

# Tiles of an odd number of parts, two for each block, in a wide product; and then a tall product.
test_by_shape_is_clean_when_it_loops() {
    lesson 0 tensor_matmul --sanitize --m 250 --n 600 --k 130 --rung by_shape
    expect_json '.rungs[] | .ok and .tile == [128, 160] and (.findings + .warnings | length) == 0'
    lesson 0 tensor_matmul --m 640 --n 128 --k 400 --rung by_shape
    expect_json '.rungs[] | .ok and .tile == [128, 128]'
}

test_a_stage_that_is_released_too_soon_is_named() {
    edit_rung ml_kernels/tensor_matmul/sm_90a/6_persistent.cu 'wgmma_wait<1>();' 'wgmma_wait<2>();' checked
    run 1 ./edited --device sim --json --sanitize --rung persistent --k 400
    expect_json '.rungs[0].findings | any(.text | contains("wgmma"))'
}

test_the_rungs_in_ptx_are_estimated() {
    lesson 0 tensor_matmul --estimate --n 2048 --rung pipelined,swizzled,wgmma,persistent,by_shape
    expect_json '.rungs[] | .time_us > 0 and has("estimate") and (has("warnings") | not)'
    expect_json 'rung("pipelined").time_us > rung("swizzled").time_us and rung("swizzled").time_us > rung("persistent").time_us'
}

gpu_awkward_shapes() {
    products_of all "1 1 1" "17 129 33" "128 15 64" "3 5 1001"
}

# More tiles than SMs, with a short last group of rows, and with fewer slices than deferred parts.
gpu_persistent_blocks_take_several_tiles() {
    local k
    for k in 5 150; do
        lesson 0 tensor_matmul --m 2700 --n 2400 --k $k --rung pipelined,swizzled,wgmma,persistent
        expect_all_ok
        if grep -q '"name": *"NVIDIA H[12]00' stdout; then
            expect_json '.rungs[] | .ok and .checked == "all"'
        fi
    done
}

# Each tile, with a last one that hangs over where it can; several waves, wide and tall; and k split.
gpu_by_shape_has_a_tile_for_each_shape() {
    local m n k plan
    while read -r m n k plan; do
        lesson 0 tensor_matmul --m "$m" --n "$n" --k "$k" --rung pipelined,by_shape
        expect_all_ok
        if grep -q '"name": *"NVIDIA H100 80GB HBM3' stdout; then
            expect_json "rung(\"by_shape\") | .ok and [.tile, .splits > 1] == $plan"
        fi
    done <<'END'
200 300 1100 [[64,32],false]
600 600 900 [[64,64],false]
1000 1000 600 [[64,128],false]
1000 1100 900 [[64,192],false]
1400 1400 500 [[128,128],false]
1200 2000 300 [[128,160],false]
1500 2000 400 [[128,192],false]
2000 1900 300 [[128,256],false]
1400 3300 300 [[128,160],false]
4000 2300 200 [[128,192],false]
4000 3000 100 [null,false]
100 100 30001 [[64,64],true]
300 500 7001 [[64,128],true]
300 500 40001 [[128,128],true]
END
}

test_rungs_are_clean_and_have_the_counts_that_the_page_shows() {
    lesson 0 tensor_matmul --profile --sanitize
    expect_all_ok
    expect_json '.rungs[] | (.findings + .warnings | length) == 0'
    expect_on_page ml_kernels/tensor_matmul '.rungs[:3][] | ["`\(.name)`"] +
        (.kernels[0].traffic[] | select(.space == "global" and .access == "load") | [.requests, .bytes, .sectors]) | table_row'
    expect_json 'rung("wmma").profile[] | select(.access == "load") | .sectors == 2 * .ideal'
    expect_json '.rungs[:3][].kernels[0].tensor_instructions == 512'
}

test_mistakes_are_caught() {
    lesson 1 tensor_matmul --bug wrong_layout
    expect_json '.rungs[0].error > 0.1'
    lesson 1 tensor_matmul --bug half_sums
    expect_json '.rungs[0].error < 0.002'
    lesson 1 tensor_matmul --bug no_wait --sanitize --n 5 --k 70
    expect_json '.rungs[0].findings | length > 0'
}

test_a_slip_that_a_square_hides_is_caught() {
    edit_rung ml_kernels/tensor_matmul/1_wmma.cu 'a + top * shape.k + k, shape.k' 'a + top % 128 * shape.k + k, shape.k'
    run 1 ./edited --device sim --json --rung wmma
    expect_json '.rungs[0] | .ok == false and has("rechecked_on") and has("first_wrong")'
}

test_a_product_too_large_is_refused() {
    lesson 2 tensor_matmul --n 2^20
    lesson 3 tensor_matmul --n 2^19
}

gpu_bench_has_the_vendor_row() {
    lesson 0 tensor_matmul --bench --m 1500 --n 1100 --k 900
    expect_all_ok
    expect_json 'rung("cublas").ok and rung("pipelined").checked == "evenly spread samples"'
}
