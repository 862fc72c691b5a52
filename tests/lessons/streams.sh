# shellcheck shell=bash

both_every_rung_is_right() {
    lesson 0 streams
    expect_all_ok
    expect_json '.problem == {n: 65536, rounds: 32, chunks: 8}'
    expect_json '[.rungs[].name] == ["pageable", "pinned", "two_streams", "many_chunks"]'
    expect_json '.rungs[] | .first == 890442452 and has("rechecked_on")'
}

# The last is the value that C++ requires of minstd_rand's 10,000th number.
both_known_states_of_the_generator() {
    local pair
    for pair in 0:1 1:48271 2:182605794 10000:399268537; do
        lesson 0 streams --n 9 --rounds "${pair%:*}"
        expect_all_ok
        expect_json ".rungs[].first == ${pair#*:}"
    done
}

# Around two halves, the number of chunks, and a block in each chunk.
both_awkward_lengths() {
    for n in 1 2 3 7 8 9 257 2047 2049; do
        lesson 0 streams --n $n --rounds 3
        expect_all_ok
        expect_json ".problem.chunks == ([$n, 8] | min)"
    done
}

both_fewest_and_most_chunks() {
    for chunks in 1 1024; do
        lesson 0 streams --n 1500 --rounds 3 --chunks $chunks --rung many_chunks
        expect_all_ok
        expect_json ".timelines.many_chunks[][] | length == $chunks"
    done
}

both_a_chunks_steps_follow_each_other_in_the_timeline() {
    lesson 0 streams --n 5000
    expect_json '[.timelines[].kernel.start_us | length] == [1, 1, 2, 8]'
    expect_json '.timelines[] | [(.upload, .kernel, .download) | .start_us, .end_us] | transpose[] |
        . == sort and .[0] >= 0 and .[3] > .[2]'
}

test_nothing_overlaps_in_the_simulator_and_the_report_says_so() {
    lesson 0 streams --n 5000
    expect_json '.timelines[] | [(.upload, .kernel, .download) | .start_us, .end_us] | transpose |
        flatten | . == sort'
    expect_json '.notes | any(contains("What overlaps, only a GPU can show"))'
    expect_json '(has("ceiling") | not) and (.rungs | all(has("of_limit") | not))'
}

test_the_page_shows_the_timeline_that_is_drawn() {
    run 0 streams --device sim --rung many_chunks --chunks 4
    expect_equal "$(grep -c '^  stream ' stdout)" 3
    expect_equal "$(grep '^  stream ' stdout)" \
        "$(sed -n '/^\*\*In the /,$p' "$ROOT/ch10_streams/streams/README.md" | grep '^  stream ')"
}

test_rungs_are_clean() {
    for n in 1 20011; do
        lesson 0 streams --sanitize --n $n --rounds 2
        expect_all_ok
        expect_json '.rungs[] | (.findings + .warnings | length) == 0'
        expect_json 'has("timelines") | not'
    done
}

# unsynchronised WHO: the numbers are right, and every finding is a missing wait of that party's.
unsynchronised() {
    expect_json '.rungs[0] | .ok == false and .wrong == 0 and (.findings | length) > 0'
    expect_json ".rungs[0].findings[] | .kind == \"unsynchronised\" and (.text | contains(\"$1\"))"
}

test_each_missing_wait_is_named() {
    for n in 1 65536; do
        lesson 1 streams --bug no_host_wait --sanitize --n $n
        unsynchronised "Host code reads"
        lesson 1 streams --bug no_upload_wait --sanitize --n $n
        unsynchronised "In kernel advance"
        lesson 1 streams --bug early_wait --sanitize --n $n
        unsynchronised "its event has not been recorded yet"
    done
}

test_a_plain_run_hides_the_mistakes() {
    for bug in no_host_wait no_upload_wait early_wait; do
        lesson 0 streams --bug $bug --n 100
        expect_json '.notes | any(contains("confirm it with --sanitize"))'
    done
}

test_a_fixed_mistake_is_clean() {
    edit_rung ch10_streams/streams/bugs/no_upload_wait.cu '// MISTAKE:' \
        'cudaStreamWaitEvent(kernels, job->uploaded); //' checked
    run 0 ./edited --bug no_upload_wait --sanitize --n 100
    expect_text "The sanitizer found nothing either"
}

test_waiting_for_the_wrong_stream_is_caught() {
    edit_rung ch10_streams/streams/4_many_chunks.cu 'Synchronize(downloads)' \
        'Synchronize(kernels)' checked
    run 1 ./edited --rung many_chunks --sanitize --n 100 --json
    unsynchronised "Host code reads"
}

test_halves_rounded_down_are_caught_by_the_second_check() {
    edit_rung ch10_streams/streams/3_two_streams.cu 'upload(half,' \
        'half.n = job->whole.n / count; upload(half,'
    run 1 ./edited --device sim --rung two_streams --n 100 --json
    expect_json '.rungs[0] | has("rechecked_on") and .wrong == 1 and
        .first_wrong.index == 10006 and .first_wrong.never_written'
}

# The simulator has no link to time, but it can run the calls that would.
test_the_link_is_measured_three_ways() {
    edit_rung ch10_streams/streams/link.cu '!device.is_gpu' false
    run 0 ./edited --device sim --rung pinned --rounds 0 --json
    expect_json '.ceiling | keys == ["both_ways_us", "download_us", "upload_us"] and all(. > 0)'
}

test_limits() {
    local flags
    for flags in --n={0,4294967297} --rounds={-1,10001} --chunks={0,1025}; do
        lesson 2 streams "$flags"
        expect_text "whole number from"
    done
}

gpu_bench_is_held_against_the_link() {
    lesson 0 streams --bench
    expect_all_ok
    expect_json '.ceiling.both_ways_us as $limit | .rungs[] |
        (.of_limit * .time_us / $limit - 1 | fabs) < 1e-9'
    # The second upload is under way before the first chunk is back.
    expect_json '.timelines.many_chunks | .upload.start_us[1] < .download.end_us[0]'
}

# With this much data, each step lasts far longer than the calls that follow it.
gpu_mistakes_give_wrong_answers() {
    for bug in no_host_wait no_upload_wait; do
        lesson 1 streams --bug $bug --n 2^26 --chunks 2
        expect_json '.rungs[0].wrong > 0'
    done
    # A quick kernel can stay ahead of a download that starts with it.
    lesson 1 streams --bug early_wait --n 2^24 --chunks 2 --rounds 10000
    expect_json '.rungs[0].wrong > 0'
}

# It needs 36 GB on the host and 18 GB on the card, so it runs only with LADDER_LARGE_TESTS=1.
large_length_past_2_to_the_31() {
    [[ -n ${LADDER_LARGE_TESTS:-} ]] || exit 77
    lesson 0 streams --n 2200000003 --rounds 2
    expect_all_ok
}
