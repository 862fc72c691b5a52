# shellcheck shell=bash
# What every lesson's command line has in common.

test_every_lesson_answers_the_same_questions() {
    local program count=0
    for program in $(all_lessons); do
        run 0 "$program" --help
        expect_text "Examples:"
        expect_text "--gpu N"
        run 0 "$program" --version
        grep -qE "^$program [0-9]+\.[0-9]+\.[0-9]+\+" stdout
        run 0 "$program" --list
        expect_text "--rung "
        run 2 "$program" --rung nonsense --json
        expect_json '.error | .code == 2 and (.message | contains("expected one of"))'
        count=$((count + 1))
    done
    ((count > 0))
}

test_the_help_shows_the_defaults_that_a_run_takes() {
    run 0 dot_product --help
    expect_text "elements (default 33792; 2^28 with --bench; 2^25 with --estimate)"
    expect_text "(default book; random with --bench; random with --estimate)"
    lesson 0 dot_product --rung shared_tree
    expect_json '.problem == {n: 33792, data: "book"}'
    run 0 julia --size 7 --help
    expect_text "(default 1000x1000; 4096 with --bench; 4096 with --estimate; 200 with --sanitize or --profile)"
    run 0 raytrace_spheres --help # the longest
    expect_text "; 200x150 with --sanitize or --profile"
}

refused() {
    run 2 ripple "${@:2}"
    expect_text "$1"
    expect_equal "$(wc -l <stderr) $(wc -c <stdout)" "1 0"
}

test_bad_flags_get_one_line() {
    refused "unknown flag --colour" --colour
    refused "did you mean --size" --siz 8
    refused "two dashes" -h
    refused "--size needs a value" --size
    refused "each side from 1 to 16384" --size 8x16385
    refused "whole number from 1" --frames 1.5
    refused "whole number from 1" --frames -2^4
    refused "expected auto|gpu|sim" --device cpu
    refused "%s%n?x" --rung $'%s%n\nx'
    refused ".png, .gif or .mp4" --out picture.bmp
    refused "unexpected word 'extra'" extra
    refused "do not go together" --sanitize --device gpu
    refused "--sanitize and --gpu do not go together" --sanitize --gpu 0
    refused "--devices and --gpu do not go together" --devices 2 --gpu 0
    run 2 ripple --size $'\xff' --json
    expect_json '.error.code == 2'
}

test_devices_means_the_simulator() {
    run 0 dot_product --n 100 --devices 2
    expect_no_text "Using the simulator"
    expect_text cudasim
    run 2 dot_product --devices 17
}

test_values_as_people_type_them() {
    lesson 0 dot_product --n=2^10 --data RANDOM --rung "Shuffle, shared_tree"
    expect_json '.problem.n == 1024 and [.rungs[].name] == ["shared_tree", "shuffle"]'
}

both_the_json_object() {
    lesson 0 ripple --size 40X30
    expect_json ".program == \"ripple\" and .device.kind == \"$DEVICE\" and .files == [\"ripple.png\"]"
    expect_json '.rungs[] | .ok and .checked == "all" and .time_us > 0 and .spread >= 0'
    expect_json ".rungs[] | has(\"of_limit\") == (\"$DEVICE\" == \"gpu\")"
}

test_frames_and_movies() {
    lesson 0 ripple --size 33x21 --frames 3 --out 'new/földer %d/f_###.png'
    expect_json '.files | length == 3 and .[2] == "new/földer %d/f_002.png"'
    expect_equal "$(picture size 'new/földer %d/f_000.png')" 33x21
    local name
    for name in '-$(touch x).gif' 'http:film.MP4'; do
        lesson 0 ripple --size 33x21 --frames 5 --out "$name"
        expect_equal "$(ffprobe -v error -count_frames -show_entries stream=nb_read_frames \
            -of csv=p=0 "file:$name")" 5
    done
    [[ ! -e x ]]
}

test_a_failure_keeps_the_old_file() {
    echo old >keep.gif
    run 3 env PATH=/nowhere "$BUILD/bin/ripple" --device sim --size 8 --out keep.gif
    expect_text "cannot start ffmpeg"
    run 3 ripple --device sim --size 8 --out keep.gif/inside.png
    expect_equal "$(echo keep.*) $(<keep.gif)" "keep.gif old"
}

test_too_many_files_names_the_limit() {
    run 2 image_pipeline {1..4097}
    expect_text "4097 files were given, and the limit is 4096"
}

test_a_full_output_is_named() {
    run 3 bash -c 'ripple --device sim --size 8 >/dev/full'
    expect_text "cannot write the report: No space left on device"
}
