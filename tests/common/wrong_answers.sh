# shellcheck shell=bash
# A learner's slip in a rung is caught, even where the data shown hides it, and the report helps.

# caught FLAGS...: ./edited has one row, which is wrong.
caught() {
    run 1 ./edited --device sim --json "$@"
    expect_json '.rungs[-1] | .ok == false and (has("time_us") | not) and has("first_wrong")'
}

caught_by_the_second_check() {
    caught "$@"
    expect_json '.rungs[-1] | has("rechecked_on")'
}

test_grid_dim_for_block_dim() {
    edit_rung ch05_threads/vector_add/3_many_blocks.cu 'blockIdx.x * blockDim.x' 'blockIdx.x * gridDim.x'
    caught --rung many_blocks --n 1000
    expect_json '.rungs[0] | .wrong == 816 and (.first_wrong |
        .index == 184 and .got == null and .wanted == 33672 and .never_written)'
    run 1 ./edited --device sim --rung many_blocks --n 1000
    expect_text "First wrong: element 184 should be 33672, but was never written"
    expect_text "All but the first 184 are wrong"
}

test_explain_shows_the_edited_kernel() {
    edit_rung ch05_threads/vector_add/4_grid_stride.cu 'gridDim.x * blockDim.x' blockDim.x checked
    run 0 ./edited --rung grid_stride --explain
    expect_text "block 0, thread 1: 1 5 9 13 17"
    expect_text "block 1, thread 1: 5 9 13 17"
}

test_blocks_rounded_down() {
    edit_rung ch05_threads/vector_add/3_many_blocks.cu 'blocks_for(vectors.n, asked.threads)' \
        '(long long)vectors.n / asked.threads'
    caught_by_the_second_check --rung many_blocks
    run 1 ./edited --device sim --rung many_blocks
    expect_text "It passed on the data above, but failed on 1003 random elements."
    expect_text "Only the tail is wrong: the last 107."
}

test_a_missing_bounds_test_that_whole_blocks_hide() {
    edit_rung ch05_threads/vector_add/3_many_blocks.cu 'if (i < n)' 'if (true)' checked
    run 1 ./edited --rung many_blocks --n 1024 --sanitize --json
    expect_json '.rungs[0] | has("rechecked_on") and (.findings | any(.kind == "out_of_bounds"))'
}

test_dot_product_that_ignores_b_or_the_start() {
    edit_rung dot_product/1_shared_tree.cu 'a[i] * b[i]' '2 * a[i] * a[i]'
    caught_by_the_second_check --rung shared_tree
    edit_rung dot_product/1_shared_tree.cu 'size_t i = blockIdx.x' 'size_t i = 256 + blockIdx.x'
    caught_by_the_second_check --rung shared_tree
    edit_rung dot_product/1_shared_tree.cu 'size_t i = blockIdx.x' 'size_t i = 1 + blockIdx.x'
    caught_by_the_second_check --rung shared_tree
}

test_ripple_marks_its_wrong_pixels() {
    edit_rung ripple/1_per_pixel.cu '(size.width + 15) / 16' 'size.width / 16'
    caught_by_the_second_check --rung per_pixel --size 64 --out pictures/last.png
    local marked=pictures/ripple_per_pixel_wrong.png
    expect_json ".files == [\"pictures/last.png\", \"$marked\"]"
    expect_json '.rungs[0].first_wrong | .x == 128 and .y == 0 and .never_written and
        .wanted[3] == 255 and (.pattern | startswith("Only the far edges"))'
    expect_equal "$(picture pixel $marked 128 5)" "0 120 255 255"
    picture pixel $marked 127 5 | grep -qE '^([0-9]+) \1 \1 255$'

    edit_rung ripple/1_per_pixel.cu 'y - size.height / 2' 'y - size.width / 2'
    caught_by_the_second_check --rung per_pixel --size 64
    expect_equal "$(picture pixel ripple_per_pixel_wrong.png 69 21)" "255 40 0 255"
}

test_shared_bitmap_with_height_for_width() {
    edit_rung ch05_threads/shared_bitmap/2_conflict_free.cu '(pixels, size.width)' '(pixels, size.height)'
    caught_by_the_second_check --rung conflict_free --size 64
}

test_constant_spheres_without_the_last_sphere() {
    edit_rung ch06_constant_mem/constant_spheres/1_global.cu 'i < count' 'i < count - 1'
    caught_by_the_second_check --rung global --size 16
}

test_constant_broadcast_rounded_down() {
    edit_rung ch06_constant_mem/constant_broadcast/2_constant.cu '(n + 255) / 256' 'n / 256'
    caught_by_the_second_check --rung constant --n 512 --addresses 4
    expect_json '.rungs[0].first_wrong | .index == 256 and .never_written'
}

test_raytrace_with_one_batch() {
    edit_rung raytrace_spheres/3_shared.cu 'first < count;' 'first < 1;'
    caught_by_the_second_check --rung shared --size 64x48 --spheres 20
}

test_kernel_map_rounded_down() {
    edit_rung kernel_patterns/kernel_map/2_fused.cu '(vectors.count + THREADS - 1)' \
        'max(vectors.count, (size_t)THREADS)'
    caught_by_the_second_check --rung fused --n 512
}

test_image_pipeline_with_one_image() {
    edit_rung kernel_patterns/image_pipeline/1_round_trip.cu '(size_t)blockIdx.z *' '(size_t)0 *'
    caught_by_the_second_check --rung on_device --size 40x30
}

test_matmul_without_the_last_tile() {
    edit_rung kernel_patterns/matmul/3_shared_tiles.cu 'start < shape.k' 'start + TILE <= shape.k'
    caught_by_the_second_check --rung shared_tiles --n 64
    expect_json '.rungs[0].first_wrong | .x == 0 and .y == 0 and .got != .wanted'
}

test_shortest_paths_rounded_down() {
    edit_rung kernel_patterns/shortest_paths/2_per_arc.cu '(search.arc_count + THREADS - 1)' search.arc_count
    caught_by_the_second_check --rung per_arc --nodes 32
}

test_mpm3d_with_two_axes_swapped() {
    edit_rung mpm3d/1_atomic.cu 'mass * v.z)' 'mass * v.x)'
    caught_by_the_second_check --rung atomic --grid 16 --frames 1 --size 8
}

test_a_fixed_mistake_is_not_called_lucky() {
    edit_rung dot_product/bugs/missing_barrier.cu '// MISTAKE:' '__syncthreads(); //' checked
    run 0 ./edited --bug missing_barrier --sanitize
    expect_text "The sanitizer found nothing either. If you have fixed the kernel"
    expect_no_text luck
}

test_the_second_check_is_not_profiled() {
    lesson 0 vector_add --n 64 --rung many_blocks --profile
    expect_json '.checks == ["profile"] and (.rungs[0] | has("rechecked_on"))'
    expect_json '[.rungs[0].profile[] | .. | .requests? | numbers] | add == 6'
    lesson 0 vector_add --n 64
    expect_json '.checks == []'
}

test_cpu_times_are_explained() {
    run 0 matmul --device sim --n 16
    expect_text "CPU times do not rank the rungs"
    expect_text "--estimate does rank them"
    run 0 matmul --n 16 --rung per_output --profile
    expect_no_text "CPU time"
}
