# shellcheck shell=bash
# mpm3d's scene files: the shipped ones, and those that people write.

SHIPPED=(dam_break jelly_block jelly_cubes snowball sand_pile mixed splash pour stairs paddle balls)
BLOCK='"min": [0.25, 0.25, 0.25], "max": [0.5, 0.5, 0.5]'

# try EXIT_CODE SCENE_TEXT [FLAGS...]
try() {
    printf '%s' "$2" >scene.json
    lesson "$1" mpm3d scene.json --frames 1 --size 16 "${@:3}"
}

# refused SCENE_TEXT MESSAGE
refused() {
    try 2 "$1"
    expect_text "$2"
}

test_shipped_scenes_follow_the_reference() {
    for scene in "${SHIPPED[@]}"; do
        lesson 0 mpm3d "$scene" --grid 16 --size 16 --frames 70 --rung cpu,graph --check
        expect_json '.rungs[1:][] | .ok and .error < 0.01'
    done
}

# Paths within 0.05 cells at 0.1 s, and the centre of mass within 0.003 at 0.5 s.
gpu_graph_agrees_with_cpu_on_shipped_scenes() {
    for scene in "${SHIPPED[@]}"; do
        lesson 0 mpm3d "$scene" --size 16 --rung cpu,graph
        expect_json 'rung("graph") | .ok and .tolerance == 0.05 and .paths_checked_at_frame == 25'
    done
}

# A particle that is lost or NaN fails the run.
gpu_shipped_scenes_run_for_ten_seconds() {
    for scene in "${SHIPPED[@]}"; do
        lesson 0 mpm3d "$scene" --size 16 --frames 2500
        expect_json '.rungs[0].center_of_mass | min > 0.03 and max < 0.97 and .[1] < 0.45'
    done
}

test_a_scene_is_found_by_name_or_by_path() {
    lesson 0 mpm3d Snowball --grid 16 --frames 1 --size 16 --export named.ply
    lesson 0 mpm3d "$ROOT/assets/scenes/snowball.json" --grid 16 --frames 1 --size 16 --export path.ply
    cmp named.ply path.ply
    lesson 2 mpm3d snowbal
    expect_text "balls, dam_break, jelly_block, jelly_cubes, mixed, paddle, pour, sand_pile, snowball"
}

test_flags_override_the_file() {
    local scene="{\"grid\": 20, \"particles\": 300, \"bodies\": [{$BLOCK}]}"
    try 0 "$scene"
    expect_json '.problem | .grid == 20 and .particles == 300'
    try 0 "$scene" --grid 17 --particles 50
    expect_json '.problem | .grid == 17 and .particles == 50'
}

test_a_file_as_people_save_it_gives_the_same_particles() {
    try 0 '{"grid": 16, "bodies": [{"shape": "sphere", "center": [0.5, 0.5, 0.5], "radius": 0.2,
           "material": "water", "color": "#aabbcc"}]}' --export clean.ply
    try 0 $'\xef\xbb\xbf\r\n{"Grid": 16.0,\r\n\t"BODIES": [{"Centre": [5e-1, 0.50, 0.5], "Radius": 0.2,\r\n"Material": "Water", "colour": "0xAABBCC"}]}\r\n\r\n' --export typed.ply
    cmp clean.ply typed.ply
}

test_the_time_step_follows_the_stiffest_and_the_fastest() {
    try 0 "{\"grid\": 16, \"bodies\": [{$BLOCK, \"stiffness\": 6400}]}"
    expect_json '.problem.substeps == 20'
    try 0 "{\"grid\": 16, \"bodies\": [{$BLOCK, \"stiffness\": 6400, \"density\": 4}]}"
    expect_json '.problem.substeps == 10'
    try 0 "{\"grid\": 16, \"gravity\": [0, 0, 0], \"bodies\": [{$BLOCK, \"velocity\": [0, 0, 62.5]}]}"
    expect_json '.problem.substeps == 32'
    try 0 "{\"grid\": 16, \"bodies\": [{$BLOCK, \"viscosity\": 10}]}"
    expect_json '.problem.substeps == 103'
}

test_bodies_are_clipped_and_the_later_one_wins() {
    # Between the walls at 0.125 and 0.875: an obstacle, then light water, then heavy water.
    try 0 '{"grid": 16, "particles": 20000, "gravity": [0, 0, 0],
           "obstacles": [{"min": [0, 0, 0], "max": [0.375, 1, 1]}],
           "bodies": [{"min": [-1, -1, -1], "max": [2, 2, 2]},
                      {"min": [0.625, 0, 0], "max": [1, 1, 1], "density": 3}]}'
    expect_json '.rungs[0].center_of_mass[0] - (0.5 + 3 * 0.75) / 4 | fabs < 0.002'
}

# The grid's mass cannot then tell how full a node is, so the particles are counted too.
both_liquids_of_two_densities_follow_the_reference() {
    echo '{"grid": 16, "bodies": [{"min": [0, 0, 0], "max": [0.6, 0.3, 0.6], "density": 0.5},
                                  {"min": [0, 0.3, 0], "max": [0.4, 0.5, 0.6], "density": 3}]}' >layers.json
    lesson 0 mpm3d layers.json --size 16 --frames 25 --rung cpu,graph --check
    expect_json '.rungs[1:][] | .ok and .error < 1e-3'
}

test_a_body_with_nothing_left_is_refused() {
    refused "{\"bodies\": [{$BLOCK}, {\"center\": [2, 2, 2], \"radius\": 0.5}]}" "bodies[1] has nothing left inside the box"
    refused "{\"bodies\": [{$BLOCK}, {$BLOCK}]}" "bodies[0] has nothing left"
    refused "{\"bodies\": [{$BLOCK}], \"obstacles\": [{$BLOCK}]}" "bodies[0] has nothing left"
}

test_a_misspelling_gets_its_place_and_the_choices() {
    refused "{\"gird\": 32, \"bodies\": [{$BLOCK}]}" 'gird is not a key here; the keys are version,'
    refused '{"bodies": [{"mni": [0, 0, 0], "max": [1, 1, 1]}]}' 'bodies[0].mni is not a key here'
    refused "{\"bodies\": [{$BLOCK, \"material\": \"%s%n\"}]}" 'bodies[0].material is "%s%n"; the choices are water, jelly, snow, sand'
    refused "{\"bodies\": [{$BLOCK, \"material\": \"sand\", \"viscosity\": 1}]}" "poisson, friction_angle"
    refused "{\"bodies\": [{$BLOCK}], \"obstacles\": [{\"shape\": \"cone\"}]}" 'obstacles[0].shape is "cone"; the choices are box, sphere'
}

test_a_bad_value_gets_its_place_and_the_range() {
    refused "{\"grid\": 32.5, \"bodies\": [{$BLOCK}]}" "grid is 32.5; it must be a whole number from 16 to 1024"
    refused "{\"version\": 2, \"bodies\": [{$BLOCK}]}" "version is 2"
    refused "{\"grid\": 32, \"Grid\": 64, \"bodies\": [{$BLOCK}]}" "grid is given twice"
    refused "{\"gravity\": [0, -9,8, 0], \"bodies\": [{$BLOCK}]}" "it must be three numbers"
    refused "{\"bodies\": [{$BLOCK, \"density\": 1000}]}" "bodies[0].density is 1000; it must be a number from 0.1 to 10"
    refused "{\"bodies\": [{$BLOCK, \"color\": \"blue\"}]}" "six hex digits"
    refused '{"bodies": [{"min": [0.5, 0.5, 0.5], "max": [0.6, 0.4, 0.6]}]}' "bodies[0].max has y = 0.4"
    refused '{"bodies": [{"shape": "sphere", "center": [0.5, 0.5, 0.5]}]}' "bodies[0].radius is missing"
    refused '{"bodies": []}' "at least one body"
    refused '[]' "the scene is []"
    refused $'{"grid": 32,\n "bodies": [],\n}' "scene.json:3:"
}

test_a_scene_past_the_limits_is_refused() {
    refused "$(jq -n '{bodies: [range(33) | {}]}')" "bodies has 33 entries, and the limit is 32"
    refused "{\"grid\": 1024, \"bodies\": [{$BLOCK, \"viscosity\": 10}]}" "substeps a frame, and the limit is"
    refused '{"grid": 1024, "bodies": [{"min": [0, 0, 0], "max": [1, 1, 1]}]}' "particles, and the limit is"
}

test_the_lessons_rungs_decline_a_scene() {
    lesson 2 mpm3d snowball --rung fused
    expect_text "fused runs only the default scene. Leave the scene out, or run it with --rung graph, cpu or reference"
    lesson 2 mpm3d snowball --bug plain_stores
    expect_text "plain_stores runs only the default scene"
    lesson 0 mpm3d snowball --rung all --grid 16 --frames 1 --size 16
    expect_json '[.rungs[] | select(has("skipped") | not).name] == ["reference", "cpu", "graph"]'
}

test_what_the_grid_cannot_resolve_gets_the_setting_that_would() {
    local plates='{"min": [0, 0.1, 0], "max": [0.45, 0.2, 1]}, {"min": [0.55, 0.1, 0], "max": [1, 0.2, 1]}'
    local scene="{\"bodies\": [{$BLOCK}, {\"center\": [0.7, 0.7, 0.7], \"radius\": 0.04}], \"obstacles\": [$plates]}"
    try 0 "$scene" --grid 20 --particles 100
    expect_text "bodies[1] is 1.6 cells across, and needs 3 to move as it should. Use --grid 38."
    expect_text "The gap between obstacles[0] and [1] is 2 cells across, and needs 6 to move as it should. Use --grid 60."
    expect_text "With 0.79 particles to a cell, solids tear and water loses its volume. Use --particles 509,"
    try 0 "$scene" --grid 60
    expect_json '.notes // [] | length == 0'
}

test_doubtful_scenes_get_a_note() {
    try 0 "{\"grid\": 16, \"bodies\": [{$BLOCK, \"material\": \"jelly\", \"stiffness\": 10000}]}"
    expect_json '.notes | any(contains("bodies[0] has 10 MPa. If you meant 10000 Pa, write 10."))'
    try 0 "{\"grid\": 16, \"bodies\": [{$BLOCK, \"velocity\": [0.001, 0, 0]}]}"
    expect_json '.notes | any(contains("slow motion comes out wrong"))'
    try 0 "{\"grid\": 16, \"bodies\": [{$BLOCK, \"velocity\": [0.1, 0, 0]}]}"
    expect_json '.notes // [] | length == 0'
}
