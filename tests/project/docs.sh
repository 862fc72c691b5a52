# shellcheck shell=bash
# The docs' commands run, their links lead somewhere, and their figures are the stored results'.

pages() {
    find "$ROOT" -name '*.md' -not -path "$ROOT/build*" -not -path "$ROOT/.*" | sort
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

# Runs the commands of the pages whose paths match. A comment marks those that need more.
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
    done < <(pages | grep -E "^$ROOT/($1)")
    ((count > 0))
}

test_commands_of_the_manual() {
    run_commands 'README|CONTRIBUTING|docs/|bench/'
}

test_commands_of_chapter_5() {
    run_commands 'ch05|ripple|dot_product'
}

test_commands_of_chapter_6() {
    run_commands 'ch06|raytrace'
}

test_commands_of_the_patterns() {
    run_commands 'kernel_patterns'
}

test_commands_of_mpm3d() {
    run_commands 'mpm3d'
}

# Twelve whole builds take minutes, so CI asks for them.
test_each_lesson_builds_with_one_nvcc_command() {
    if ! command -v nvcc >/dev/null || [[ -z ${LADDER_TEST_BUILDS:-} ]]; then
        skip "needs nvcc and LADDER_TEST_BUILDS=1"
    fi
    pretend_checkout
    pages | while read -r page; do
        commands_of "$page" "nvcc .* -o [a-z0-9_]*\.out"
    done | xargs -d '\n' -n 1 -P "$(nproc)" bash -c
    local program
    for program in $(all_lessons); do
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
            target=$(dirname "$page")/${link%%#*}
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

test_figures_are_the_stored_results() {
    run 0 "$ROOT/scripts/bench" --check
}

test_pictures_stay_under_5_mb() {
    (($(du -sb "$ROOT/docs/images" | cut -f1) < 5000000))
}
