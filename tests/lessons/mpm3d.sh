# shellcheck shell=bash
# mpm3d as a program: its flags, refusals, picture and files.

SMALL=(--grid 16 --size 64x48)

# expect_center ROW X Y Z TOLERANCE
expect_center() {
    expect_json "[($1).center_of_mass, [$2, $3, $4]] | transpose[] | (.[0] - .[1] | fabs) < $5"
}

# The known answer is from taichi_benchmark's CUDA program, with another random start.
both_default_run_matches_the_known_answer() {
    lesson 0 mpm3d
    expect_json '.problem | .grid == 64 and .particles == 65536 and .frames == 125 and .substeps == 20'
    expect_json "(.rungs | length == 1) and (.rungs[0].name == \"cpu\") == (\"$DEVICE\" == \"sim\")"
    expect_center '.rungs[0]' 0.4488 0.1961 0.4483 0.003
    expect_json '.rungs[0].mean_j - 0.9993 | fabs < 0.001'
    expect_json '.files == ["mpm3d.png"]'
    expect_equal "$(picture size mpm3d.png)" 960x720
    expect_equal "$(picture pixel mpm3d.png 0 0)" "17 47 65 255"
}

test_cpu_and_atomic_follow_the_reference_through_the_splash() {
    OMP_NUM_THREADS=5 lesson 0 mpm3d "${SMALL[@]}" --grid 21 --rung cpu,atomic --check
    expect_json '.rungs[0] | .name == "reference" and .ok == null'
    expect_json '.rungs[1:][] | .ok and .error < 0.001 and .tolerance == 0.02'
}

test_check_fails_a_wrong_answer() {
    # Each substep moves the speck by less than a float can add to its position, so it never moves.
    echo '{"grid": 16, "particles": 1, "gravity": [0, 0, 0],
          "bodies": [{"center": [0.7, 0.5, 0.5], "radius": 0.1, "velocity": [0.17, 0, 0], "material": "jelly"}]}' >slow.json
    OMP_NUM_THREADS=1 lesson 1 mpm3d slow.json --substeps 25000 --frames 6 --size 16 --check
    expect_json 'rung("cpu") | .ok == false and .error > .tolerance and (has("time_us") | not)'
}

both_free_fall_drops_the_exact_distance() {
    lesson 0 mpm3d "${SMALL[@]}" --grid 24 --rung reference,cpu,atomic --substeps 10 --frames 1
    start=$(jq '.rungs[0].center_of_mass[1]' stdout)
    lesson 0 mpm3d "${SMALL[@]}" --grid 24 --rung reference,cpu,atomic --substeps 10 --frames 10
    drop='9.8 * 0.0004 * 0.0004 * (100 * 101 - 10 * 11) / 2'
    expect_json ".rungs[] | $start - .center_of_mass[1] - $drop | fabs < 1e-6"
}

test_cpu_gives_the_same_bits_with_any_thread_count() {
    for threads in 1 2 7; do
        OMP_NUM_THREADS=$threads lesson 0 mpm3d mixed --grid 27 --size 16 --frames 50 --export "$threads.ply"
    done
    cmp 1.ply 2.ply
    cmp 1.ply 7.ply
}

test_the_seed_chooses_the_start() {
    for name in first:1 again:1 other:2; do
        lesson 0 mpm3d "${SMALL[@]}" --frames 1 --seed "${name#*:}" --export "${name%:*}.ply"
    done
    cmp first.ply again.ply
    run 1 cmp first.ply other.ply
}

test_dt_is_rounded_down_to_divide_the_frame() {
    lesson 0 mpm3d "${SMALL[@]}" --frames 1 --dt 0.0007
    expect_json '.problem.substeps == 6'
    lesson 0 mpm3d "${SMALL[@]}" --frames 1 --dt 2e-4 --particles 1
    expect_json '.problem | .substeps == 20 and .particles == 1'
    lesson 2 mpm3d --dt 2e-4 --substeps 20
}

test_an_unstable_step_is_refused_with_one_that_works() {
    lesson 2 mpm3d --substeps 12
    expect_text "--dt 0.000307692308 (--substeps 13)"
    lesson 0 mpm3d --dt 0.000307692308 --frames 1 --size 16
    expect_json '.problem.substeps == 13'
    lesson 0 mpm3d --grid 20 --substeps 4 --size 16
}

test_a_run_that_diverges_stops_and_names_the_frame() {
    edit_rung mpm3d/1_atomic.cu 'model.stiffness' '100 * model.stiffness'
    run 1 ./edited --json --grid 16 --rung atomic --frames 20 --size 16
    expect_json '.rungs[] | .ok == false and .diverged_at_frame >= 1'
    expect_text "diverged at frame"
    [[ ! -e mpm3d.png ]]
}

test_sizes_out_of_range_are_refused() {
    lesson 2 mpm3d --grid 15
    lesson 2 mpm3d --grid 1025
    lesson 2 mpm3d --particles 0
    lesson 2 mpm3d --export water.obj
    lesson 2 mpm3d --rung fastest
    expect_text "reference, cpu, atomic"
}

both_a_size_that_cannot_fit_is_refused_with_its_bytes() {
    lesson 3 mpm3d --grid 1024 --particles 1e9
    expect_json '.error.message | test("needs [0-9]{12} bytes")'
}

both_bench_reports_rates_and_phases() {
    lesson 0 mpm3d "${SMALL[@]}" --bench --frames 4 --rung cpu,atomic
    expect_json '.rungs[] | .time_us > 0 and (.particle_substeps_per_s * .time_us / 1e6 - 1024 | fabs) < 1'
    expect_json 'rung("atomic") | .ok and .checked == "centre of mass" and .p2g_us > 0 and .g2p_us > 0'
    expect_json 'rung("cpu").substep_us > 0'
}

both_the_picture_shows_the_nearer_body() {
    # The camera looks along -z, and the far body is bigger and drawn later.
    echo '{"grid": 32, "gravity": [0, 0, 0], "camera": {"yaw": 0, "pitch": 1}, "bodies": [
          {"center": [0.5, 0.42, 0.8], "radius": 0.1, "material": "jelly", "color": "#ff0000"},
          {"center": [0.5, 0.42, 0.3], "radius": 0.25, "material": "jelly", "color": "#00ff00"}]}' >two.json
    lesson 0 mpm3d two.json --frames 1 --size 100x100
    read -r red green _ < <(picture pixel mpm3d.png 51 49)
    ((red > 2 * green))
    read -r red green _ < <(picture pixel mpm3d.png 61 50)
    ((green > 2 * red))
}

# The ball is in the middle of the picture, and the water hides it the more, the deeper it is.
both_a_ball_shows_through_water() {
    local reds=() front red
    for front in 0.3 0.5 0.9; do
        echo '{"grid": 24, "gravity": [0, 0, 0], "camera": {"yaw": 0, "pitch": 1}, "bodies": [
              {"min": [0.3, 0.25, 0.2], "max": [0.7, 0.6, '$front']},
              {"center": [0.5, 0.42, 0.3], "radius": 0.1, "material": "jelly", "color": "#ff0000"}]}' >wet.json
        lesson 0 mpm3d wet.json --frames 1 --size 60x60
        read -r red _ < <(picture pixel mpm3d.png 30 30)
        reds+=("$red")
    done
    ((reds[0] > reds[1] && reds[1] > reds[2] + 30 && reds[1] > reds[0] / 2))
}

test_the_colorings_differ() {
    for coloring in material speed pressure; do
        lesson 0 mpm3d "${SMALL[@]}" --frames 60 --color $coloring --out $coloring.png
    done
    (($(picture differ material.png speed.png 20) > 50))
    (($(picture differ speed.png pressure.png 20) > 50))
}

test_drawing_and_exporting_are_clean_under_sanitize() {
    lesson 0 mpm3d mixed --sanitize --export mixed.ply
    expect_json '[.findings, .rungs[0].findings, .rungs[0].warnings] == [null, null, null]'
    expect_json '.files == ["mpm3d.png", "mixed.ply"]'
}

test_movies_have_every_frame_asked_for() {
    for movie in splash.gif splash.mp4; do
        lesson 0 mpm3d "${SMALL[@]}" --frames 40 --every 4 --out $movie
        expect_equal "$(ffprobe -v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0 $movie)" 64,48,10
    done
}

test_export_numbers_the_frames_from_the_start() {
    lesson 0 mpm3d "${SMALL[@]}" --frames 3 --export 'new folder/100%s_##.ply'
    expect_equal "$(cd 'new folder' && echo *)" "100%s_00.ply 100%s_01.ply 100%s_02.ply 100%s_03.ply"
    lesson 0 mpm3d "${SMALL[@]}" --frames 3 --export last.ply
    cmp last.ply 'new folder/100%s_03.ply'
    lesson 3 mpm3d "${SMALL[@]}" --export last.ply/inside.ply
}

test_meshio_reads_the_export() {
    echo '{"grid": 16, "bodies": [
          {"min": [0.2, 0.5, 0.2], "max": [0.4, 0.7, 0.4], "velocity": [0.5, 0, 0]},
          {"min": [0.7, 0.5, 0.7], "max": [0.85, 0.8, 0.85], "material": "sand", "color": "#c86432"}]}' >two.json
    for rung in cpu graph; do
        lesson 0 mpm3d two.json --rung $rung --size 16 --frames 5 --export 'frame_#.ply'
        /usr/bin/python3 "$ROOT/tests/tools/ply_to_json.py" frame_0.ply frame_5.ply >frames.json
        expect_json ".[] | length == $(jq .problem.particles stdout)" frames.json
        expect_json '.[0][] | .J == 1 and .vy == 0 and .y >= 0.5 and .y <= 0.8' frames.json
        expect_json '.[1][0] | [.material, .red, .green, .blue] == [0, 102, 204, 255]' frames.json
        expect_json '.[1][-1] | [.material, .red, .green, .blue] == [3, 200, 100, 50]' frames.json
        # Each particle is still in its place in the order, and has moved as it should.
        expect_json 'transpose[] | .[1].x - .[0].x - 0.02 * .[0].vx | fabs < 1e-5' frames.json
        expect_json '.[1][] | .vy + 9.8 * 0.02 | fabs < 1e-4' frames.json
    done
}
