# shellcheck shell=bash

both_each_rung_prints_the_sum() {
    lesson 0 hello
    expect_all_ok
    expect_json '[.rungs[].name] == ["print", "copy_back", "check_errors"]'
    expect_json '.rungs[] | .printed | endswith("2 + 7 = 9\n")'
    expect_json '.card | .multiprocessors > 0 and .threads_at_once >= 1024 * .multiprocessors'
}

both_negative_and_largest_numbers() {
    lesson 0 hello --a -40 --b 39
    expect_json '.rungs[] | .ok and (.printed | endswith("= -1\n"))'
    lesson 0 hello --a 1000000000 --b 1000000000
    expect_json '.rungs[] | .ok and (.printed | endswith("= 2000000000\n"))'
    lesson 2 hello --a 1000000001
}

test_the_table_shows_the_text_and_the_card() {
    run 0 hello --device sim
    expect_text "The GPU says: 2 + 7 = 9"
    expect_text "It has 4 multiprocessors"
}

test_rungs_are_clean() {
    lesson 0 hello --sanitize
    expect_json '.rungs[] | .ok and (.findings + .warnings | length) == 0'
}

both_no_wait_prints_nothing() {
    lesson 1 hello --bug no_wait
    expect_json '.rungs[0] | .ok == false and .printed == ""'
}

both_too_many_threads_leaves_an_error_behind() {
    lesson 1 hello --bug too_many_threads
    expect_json '.rungs[0] | .ok == false and (.unnoticed_error | startswith("invalid"))'
}

# finding_is_at_the_mistake NAME
finding_is_at_the_mistake() {
    local line
    line=$(grep -n '<<<' "$ROOT/ch03_first_kernel/hello/bugs/$1.cu" | cut -d: -f1)
    run 1 hello --bug "$1" --sanitize
    expect_text "bugs/$1.cu:$line"
}

test_the_sanitizer_names_each_launch() {
    finding_is_at_the_mistake no_wait
    finding_is_at_the_mistake host_pointer
    finding_is_at_the_mistake too_many_threads
}

test_a_sum_that_is_written_in_is_caught() {
    edit_rung ch03_first_kernel/hello/2_copy_back.cu '*sum = a + b' '*sum = 9'
    run 1 ./edited --device sim --json --rung copy_back
    expect_json '.rungs[0] | .ok == false and has("rechecked_on")'
}

test_no_wait_can_be_fixed() {
    edit_rung ch03_first_kernel/hello/bugs/no_wait.cu '// MISTAKE' 'cudaDeviceSynchronize(); //'
    run 0 ./edited --device sim --json --bug no_wait
    expect_json '.rungs[0].ok'
}

test_there_is_nothing_to_estimate() {
    run 2 hello --estimate
    expect_text "most of its time is the host's or a driver's"
    run 0 hello --device sim
    expect_text "CPU times do not rank the rungs"
    expect_no_text "estimate"
}
