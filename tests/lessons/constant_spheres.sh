# shellcheck shell=bash

both_the_books_scene() {
    lesson 0 constant_spheres
    expect_all_ok
    expect_json '[.rungs[].name] == ["global", "constant"]'
    expect_json '.problem | .spheres == 20 and .width == 1024 and .height == 1024'
    expect_equal "$(picture size constant_spheres.png)" 1024x1024
    expect_json '.context_us >= 0'
    expect_json '.rungs[] | .time_us > 0 and .launch_us > 0'
    expect_json '.rungs[] | (.allocate_us + .upload_us + .launch_us + .download_us) / .cold_us |
        . > 0.99 and . < 1.01'
}

both_awkward_sizes_and_a_full_constant_memory() {
    for size in 1x1 33x17; do
        lesson 0 constant_spheres --spheres 2340 --size $size
        expect_all_ok
    done
}

both_reading_past_l1_gives_the_same_picture() {
    lesson 0 constant_spheres --size 200 --spheres 99 --rung global --no-l1 --out past.png
    expect_all_ok
    lesson 0 constant_spheres --size 200 --spheres 99 --rung constant --out constant.png
    expect_equal "$(picture differ past.png constant.png 1)" 0
    lesson 0 constant_spheres --size 200 --spheres 99 --rung constant --seed 2 --out other.png
    (($(picture differ other.png constant.png) > 10000))
}

test_clean_under_sanitize() {
    lesson 0 constant_spheres --sanitize --size 50x37 --spheres 100
    expect_all_ok
}

test_limits() {
    lesson 2 constant_spheres --spheres 2341
    expect_text 2340
    lesson 2 constant_spheres --spheres 2000 --size 16384
    expect_text 'spheres x pixels'
}
