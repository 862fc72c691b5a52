# shellcheck shell=bash

both_a_row_for_each_memory_and_number_of_addresses() {
    lesson 0 constant_broadcast --n 1000
    expect_all_ok
    expect_equal "$(jq -r '[.rungs[].name] | join(" ")' stdout)" \
        "$(echo {global,constant}_{1,2,4,8,16,32})"
    expect_json '.rungs[] | .time_us > 0'
}

test_awkward_sizes() {
    for n in 1 257; do
        lesson 0 constant_broadcast --n $n --addresses 7
        expect_all_ok
        expect_json '[.rungs[].name] == ["global_7", "constant_7"]'
    done
}

test_profile_shows_the_effect_with_no_gpu() {
    lesson 0 constant_broadcast --profile --n 64
    expect_json '.rungs[] | select(.name | startswith("constant")) |
        [.profile[] | select(.space == "constant").addresses] == [.addresses]'
    expect_json '.rungs[] | select(.name | startswith("global")) |
        [.profile[] | select(.access == "load").sectors <= 5] == [true]'
}

test_clean_under_sanitize() {
    lesson 0 constant_broadcast --sanitize --n 70
    expect_all_ok
}

test_limits() {
    lesson 2 constant_broadcast --addresses 33
    lesson 2 constant_broadcast --n 0
}
