# shellcheck shell=bash
# The docs' commands run, their links lead somewhere, and their figures are the stored results'.

pages() {
    find_sources '*.md'
}

# The lines of a page's `sh` blocks that start so.
commands_of() {
    sed -n '/^ *```sh$/,/^ *```$/p' "$1" | sed 's/^ *//' | grep "^$2" || true
}

# A copy of the tree made of links, in which scripts/run starts what is already built.
pretend_checkout() {
    ln -s "$ROOT"/*/ .
    rm scripts
    mkdir scripts
    printf '#!/bin/sh\nexec "$@"\n' >scripts/run
    chmod +x scripts/run
}

# Runs the commands of the pages named on standard input. A comment marks those that need more.
run_commands() {
    local page command expected count=0
    export CUDA_VISIBLE_DEVICES=""
    pretend_checkout
    while read -r page; do
        while read -r command; do
            if [[ $command =~ --bench|--device\ gpu|doctor|\#\ (slow|GPU|your\ file) ]]; then
                continue
            fi
            expected=0
            [[ $command =~ --bug|\#\ exit\ 1 ]] && expected=1
            run "$expected" bash -c "$command" </dev/null
            count=$((count + 1))
        done < <(commands_of "$page" "scripts/run [a-z]")
    done
    ((count > 0))
}

lesson_folders() {
    grep -oE '^[a-z0-9_/]+' "$ROOT/lessons.txt"
}

test_commands_of_the_manual() {
    run_commands < <(pages | grep -vFf <(lesson_folders | sed "s|.*|$ROOT/&/|"))
}

# tests/CMakeLists.txt makes a test of this for each lesson that has a page.
commands_of_a_lesson() {
    run_commands < <(pages | grep -F "$ROOT/$LESSON_FOLDER/")
}

test_the_readme_lists_the_manifest() {
    expect_equal "$(sed -n '/^| # | lesson | the book |/,/^$/p' "$ROOT/README.md")" \
        "$("$ROOT/scripts/lessons" table)"
}

test_the_readme_shows_what_its_commands_print() {
    local finding
    finding=$(sed -n '/error: race in shared memory$/,/^ *\.\.\.$/p' "$ROOT/README.md" | sed '$d')
    [[ -n $finding ]]
    run 1 dot_product --bug missing_barrier --sanitize
    # The page wraps the long lines.
    tr -s ' \n' ' ' <stderr | grep -F "$(tr -s ' \n' ' ' <<<"$finding")"
    run 0 transpose --estimate --rung naive
    expect_text "$(grep -oP '^naive .*GB/s +\K.*' "$ROOT/README.md" || echo "a limit in the README")"
}

test_every_lesson_is_in_the_manifest() {
    local listed found
    listed=$(lesson_folders | sort)
    found=$(cd "$ROOT" && grep -l '^ladder_lesson(' ./*/CMakeLists.txt ./*/*/CMakeLists.txt |
        sed 's|^\./||; s|/CMakeLists.txt||' | sort)
    expect_equal "$listed" "$found"
}

# Lessons that share a page follow each other on it, so only the page's last line is a link.
test_each_page_ends_with_the_next_lesson() {
    local name page previous="" link count=0
    while read -r name page; do
        if [[ -n $previous && $previous != "$page" ]]; then
            link=$(tac "$ROOT/$previous" | sed -n '1,/^$/p' |
                grep -oP "^\*\*Next:\*\* \[$name\]\(\K[^)#]+") ||
                fail "$previous does not end with **Next:** [$name](...)"
            expect_equal "$(realpath "$ROOT/$(dirname "$previous")/$link")" "$ROOT/$page"
            count=$((count + 1))
        fi
        previous=$page
    done < <("$ROOT/scripts/lessons" table | sed -nE 's/^\| [0-9]+ \| \[(\w+)\]\(([^)#]+).*/\1 \2/p')
    ((count > 0))
}

test_each_page_links_its_exercises() {
    local exercise lesson page
    "$ROOT/scripts/lessons" table >lessons.md
    for exercise in "$ROOT"/exercises/*/*/exercise.json; do
        lesson=$(jq -r .lesson "$exercise")
        page=$(grep -oP "^\| \d+ \| \[$lesson\]\(\K[^)#]+" lessons.md)
        exercise=$(dirname "${exercise#"$ROOT"/}")
        grep -qF "$exercise/starter.cu" "$ROOT/$page" || fail "$page does not link $exercise"
    done
}

hand_build_command() {
    pages | xargs -d '\n' cat | commands_of - "nvcc .* -o $1\.out"
}

# The files that a command names are those that CMake builds, so only two need be tried.
test_each_hand_build_names_all_its_files() {
    local folder words
    cd "$ROOT" || exit
    for folder in $(lesson_folders); do
        # A shell expands the patterns and the braces, as it would for a user.
        words=$(bash -c "printf '%s\\n' $(hand_build_command "${folder##*/}")")
        expect_equal "$(echo "$words" | grep "^$folder/" | sort | xargs)" \
            "$(find "$folder" -regex '.*\.cu?' -not -path '*/vendor/*' -not -path '*/sm_*/*' \
                -not -name standalone.cu | sort | xargs)"
    done
}

# The linker takes from common/ only what is used, and names each file that it took.
test_hello_is_built_by_hand_from_what_it_uses() {
    cd "$ROOT" || exit
    local named linked
    named=$(bash -c "printf '%s\\n' $(hand_build_command hello)" | grep '\.c$' | xargs -n 1 basename)
    linked=$(readelf -sW "$BUILD/bin/hello" | awk '$4 == "FILE" {print $8}' |
        grep -xFf <(find common support ch03_first_kernel -name '*.c' -printf '%f\n'))
    expect_equal "$(sort <<<"$named" | xargs)" "$(sort <<<"$linked" | xargs)"
}

test_each_nvcc_command_names_a_card() {
    # With no -arch, nvcc leaves PTX for the driver to compile, which an older driver refuses.
    run 1 grep -P '\bnvcc (?!.*-arch=).*\.cu\b' <(pages | xargs -d '\n' grep -hE '^ *nvcc ') \
        "$ROOT"/*/standalone.cu "$ROOT"/*/*/standalone.cu
}

# A whole build takes a minute, so CI asks for them.
test_two_lessons_build_with_one_nvcc_command() {
    if ! command -v nvcc >/dev/null || [[ -z ${LADDER_TEST_BUILDS:-} ]]; then
        skip "needs nvcc and LADDER_TEST_BUILDS=1"
    fi
    pretend_checkout
    local program
    for program in hello ripple; do
        run 0 bash -c "$(hand_build_command "$program")"
        run 0 "./$program.out" --list
    done
}

anchors_of() {
    sed -n 's/^#\+ //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-'
}

test_links() {
    local page link target count=0
    while read -r page; do
        while read -r link; do
            target=${page%/*}/${link%%#*}
            [[ $link == \#* ]] && target=$page
            [[ -e $target ]] || fail "$page: $link leads nowhere"
            if [[ $link == *\#* ]]; then
                anchors_of "$target" | grep -x -- "${link#*#}" >/dev/null || fail "$page: no $link"
            fi
            count=$((count + 1))
        done < <(grep -oP '\]\(\K(?!https?:)[^) ]+' "$page" || true)
    done < <(pages)
    ((count > 50))
}

test_the_pages_on_host_pointers_name_the_exception() {
    grep -q 'glossary.md#heterogeneous-memory-management' "$ROOT/ch03_first_kernel/hello/README.md"
    grep -q 'glossary.md#heterogeneous-memory-management' "$ROOT/ch11_multi_gpu/multi_gpu/README.md"
}

test_figures_are_the_stored_results() {
    run 0 "$ROOT/scripts/bench" --check
}

test_pictures_stay_under_5_mb() {
    (($(du -sb "$ROOT/docs/images" | cut -f1) < 5000000))
}
