# shellcheck shell=bash
# mpm3d's emitters and moving obstacles, and the forces that it reports, against mechanics.

JET='"center": [0.5, 0.7, 0.5], "radius": 0.1, "velocity": [0, -2, 0]'

# try EXIT_CODE SCENE_TEXT [FLAGS...]
try() {
    echo "$2" >scene.json
    lesson "$1" mpm3d scene.json --size 16 "${@:3}"
}

# expect_near JQ_FILTER WANTED SHARE
expect_near() {
    expect_json "($1) / ($2) - 1 | fabs < $3"
}

test_an_emitter_pours_area_times_speed() {
    local per_second='3.14159 * 0.01 * 2 * 3.90625 * 32 * 32 * 32'
    try 0 "{\"grid\": 32, \"emitters\": [{$JET, \"start\": 0.03, \"stop\": 0.13}]}" --frames 50
    expect_near .problem.particles "0.1 * $per_second" 0.002
    try 0 "{\"grid\": 32, \"emitters\": [{$JET, \"stop\": 1000}]}" --frames 10
    expect_near .problem.particles "0.04 * $per_second" 0.002
    try 0 "{\"grid\": 32, \"emitters\": [{$JET, \"stop\": 0.1}]}" --frames 30 --particles 1000
    expect_json '.problem.particles == 1000'
}

test_a_jet_is_as_dense_as_a_body_and_flies_straight() {
    try 0 "{\"grid\": 32, \"gravity\": [0, 0, 0], \"emitters\": [{$JET, \"stop\": 1}]}" --frames 50
    expect_near '.rungs[0].center_of_mass[1]' '0.7 - 0.2 - 0.008' 0.002
    expect_near '.rungs[0].center_of_mass[0]' 0.5 0.002
    expect_near '.rungs[0].mean_j' 1 0.002
}

test_a_jet_presses_on_a_plate_with_its_flow_of_momentum() {
    try 0 "{\"grid\": 32, \"gravity\": [0, 0, 0], \"emitters\": [{$JET, \"stop\": 1}],
            \"obstacles\": [{\"min\": [0, 0.49, 0], \"max\": [1, 0.5, 1]}]}" --frames 70
    expect_near '.rungs[0].obstacles[0].force[1]' '-1000 * 3.14159 * 0.01 * 4' 0.1
}

# The whole run is weighed, so the mean force must account for all the momentum that was lost.
both_a_plate_feels_all_the_momentum_of_a_blow() {
    local material change rung
    for material in water sand jelly; do
        try 0 '{"grid": 20, "gravity": [0, 0, 0], "obstacles": [{"min": [0, 0, 0], "max": [1, 0.3, 1]}],
                "bodies": [{"min": [0.4, 0.4, 0.4], "max": [0.6, 0.6, 0.6], "velocity": [0, -3, 0],
                            "density": 1, "material": "'$material'"}]}' \
            --frames 20 --rung reference,cpu,graph --export end.ply
        # A particle has 32 bytes, and its fifth float is vy.
        change=$(tail -c "$(jq '32 * .problem.particles' stdout)" end.ply | od -An -v -tf4 -w32 |
            jq -Rs 'split("\n")[:-1] | map([splits(" +")][5] | tonumber) | add / length + 3')
        for rung in reference cpu graph; do
            expect_near "rung(\"$rung\").obstacles[0].force[1]" "-8 * $change / 0.08" 0.002
        done
    done
}

test_a_shelf_feels_the_weight_on_it_and_its_moment() {
    try 0 '{"grid": 24, "bodies": [{"min": [0.5, 0.3, 0.4], "max": [0.7, 0.5, 0.6], "material": "jelly", "density": 2}],
            "obstacles": [{"min": [0.2, 0.2, 0.2], "max": [0.8, 0.3, 0.8], "friction": 1},
                          {"center": [0.3, 0.8, 0.3], "radius": 0.05}]}' --frames 250
    expect_near '.rungs[0].obstacles[0].force[1]' '-16 * 9.8' 0.03
    expect_near '.rungs[0].obstacles[0].torque[2]' '-16 * 9.8 * 0.1' 0.05
    expect_json '.rungs[0].obstacles[1] == {force: [0, 0, 0], torque: [0, 0, 0]}'
}

test_seeds_forces_and_stress_have_the_same_bits_with_any_thread_count() {
    local threads
    for threads in 1 7; do
        OMP_NUM_THREADS=$threads try 0 '{"grid": 18, "particles": 30000, "bodies": [
            {"center": [0.35, 0.35, 0.35], "radius": 0.15},
            {"center": [0.65, 0.35, 0.35], "radius": 0.15, "material": "sand"},
            {"center": [0.5, 0.35, 0.65], "radius": 0.15, "material": "jelly"}],
            "obstacles": [{"min": [0, 0, 0], "max": [1, 0.3, 1]}]}' --frames 2 --export "$threads.vtu"
        expect_json '.rungs[0].obstacles[0].force[1] < -10'
        jq '.rungs[0] | .obstacles, .center_of_mass' stdout >"$threads.json"
    done
    cmp 1.json 7.json
    cmp 1.vtu 7.vtu
}

# A block gains 0.2 g for as long as the belt slips under it.
test_a_belt_drags_a_block_by_friction() {
    try 0 '{"grid": 32, "bodies": [{"min": [0.2, 0.25, 0.4], "max": [0.4, 0.35, 0.6], "material": "jelly"}],
            "obstacles": [{"min": [-3, 0, 0], "max": [3, 0.25, 1], "velocity": [2, 0, 0], "friction": 0.2}]}' --frames 100
    expect_near '.rungs[0].center_of_mass[0] - 0.3' '0.5 * 0.2 * 9.8 * 0.4 * 0.4' 0.05
    expect_near '.rungs[0].obstacles[0].force | .[0] / .[1]' 0.2 0.02
}

test_a_turntable_carries_a_block_round() {
    try 0 '{"grid": 32, "bodies": [{"min": [0.62, 0.25, 0.42], "max": [0.78, 0.33, 0.58], "material": "jelly"}],
            "obstacles": [{"center": [0.5, 0.2, 0.5], "radius": 0.4, "height": 0.1, "spin": [0, 1.5708, 0], "friction": 1}]}' --frames 250
    expect_json '.rungs[0].center_of_mass | (.[0] - 0.5 | fabs < 0.015) and (.[2] - 0.3 | fabs < 0.015)'
}

test_a_thin_piston_lets_nothing_through() {
    try 0 '{"grid": 24, "bodies": [{"min": [0.2, 0, 0], "max": [1, 0.25, 1]}],
            "obstacles": [{"min": [0.15, 0, 0], "max": [0.1501, 1, 1], "velocity": [0.5, 0, 0]}]}' \
        --frames 200 --export end.ply
    /usr/bin/python3 "$ROOT/tests/tools/ply_to_json.py" end.ply >end.json
    expect_json '.[0] | map(.x) | min > 0.549' end.json
}

# In one frame the faster jets fly many times as far as the plate is from the opening.
test_no_jet_passes_through_a_plate() {
    for jet in water:10 water:100 sand:40 jelly:40; do
        try 0 '{"grid": 32, "obstacles": [{"min": [-1, 0.499, -1], "max": [2, 0.5, 2]}],
                "emitters": [{"center": [0.5, 0.53, 0.5], "radius": 0.05, "stop": 0.008,
                              "material": "'"${jet%:*}"'", "velocity": [0, -'"${jet#*:}"', 0]}]}' \
            --frames 3 --export end.ply
        /usr/bin/python3 "$ROOT/tests/tools/ply_to_json.py" end.ply >end.json
        expect_json '.[0] | length > 50 and (map(.y) | min > 0.4995)' end.json
    done
}

write_busy_scene() {
    cat >busy.json <<'JSON'
{"grid": 18,
 "bodies": [{"min": [0.3, 0, 0.3], "max": [0.7, 0.3, 0.7], "material": "sand"}],
 "emitters": [{"center": [0.4, 0.4, 0.5], "radius": 0.15, "velocity": [1, -3, 0], "stop": 0.03},
              {"center": [0.7, 0.4, 0.5], "radius": 0.12, "velocity": [-3, -1, 0], "start": 0.01,
               "stop": 1, "material": "jelly"}],
 "obstacles": [{"min": [0.3, 0.1, 0.49], "max": [0.7, 0.3, 0.51], "rotate": [10, 20, 0],
                "spin": [1, 9, 0], "velocity": [0.5, 0, 0], "friction": 0.3}]}
JSON
}

both_every_rung_pours_and_stirs_as_the_reference_does() {
    write_busy_scene
    lesson 0 mpm3d busy.json --size 16 --frames 12 --rung all --check
    expect_json '[.rungs[] | select(.ok and .error < 1e-3).name] == ["cpu", "graph"]'
    expect_json 'rung("tiled").skipped'
}

both_a_scene_may_start_empty_with_one_substep_a_frame() {
    try 0 '{"grid": 16, "emitters": [{"center": [0.5, 0.7, 0.5], "radius": 0.2, "velocity": [0, -1, 0],
            "start": 0.15, "stop": 1, "stiffness": 2}]}' --substeps 1 --frames 70 --rung cpu,graph --check \
        --every 20 --out 'f#.png' --color pressure --export 'f#.ply'
    expect_json '.rungs[1:][] | .ok and .error > 0 and .paths_checked_at_frame == 62'
}

test_pouring_and_stirring_are_clean_under_the_sanitizer() {
    write_busy_scene
    lesson 0 mpm3d busy.json --sanitize --frames 3 --size 16 --export last.vtu
    expect_text "cudasim: 0 findings"
}

# refused EMITTER_KEYS MESSAGE [FLAGS...]
refused() {
    try 2 "{\"obstacles\": [{\"center\": [0.2, 0.2, 0.2], \"radius\": 0.1}], \"emitters\": [{$1}]}" "${@:3}"
    expect_text "$2"
}

test_an_emitter_that_cannot_work_is_refused() {
    local flow='"radius": 0.1, "velocity": [1, 0, 0], "stop": 1'
    refused "$JET" "emitters[0].stop must be given"
    refused "$JET, \"start\": 2, \"stop\": 1" "later than start, 2 s"
    refused "$JET, \"start\": 2, \"stop\": 3" "nothing has been poured when the run ends"
    refused "$JET, \"stop\": 100" "the box holds 0.824" --frames 10000
    refused "$JET, \"stop\": 1e-7" "emitters[0] pours less than one particle"
    refused "\"center\": [0.5, 2, 0.5], $flow" "emitters[0].center must be given, and lie in the box"
    refused "\"center\": [0.2, 0.2, 0.2], $flow" "emitters[0] is inside obstacles[0]"
    refused '"center": [0.5, 0.5, 0.5], "radius": 0.1, "stop": 1' "velocity is missing or zero"
    refused '"center": [0.5, 0.5, 0.5], "radius": 0.5, "velocity": [1, 0, 0], "stop": 1' "wider than the space"
}
