# What test functions use. `run` and `lesson` keep a program's output, and `expect_*` judges it.

fail() {
    printf 'FAILED: %s\n' "$1" >&2
    tail -n 60 stdout stderr >&2 || true
    exit 1
}

# run EXIT_CODE COMMAND...: output goes to the files `stdout` and `stderr`.
run() {
    local expected=$1 status=0
    shift
    echo "+ $*"
    "$@" >stdout 2>stderr || status=$?
    ((status == expected)) || fail "exit $status, expected $expected"
}

# lesson EXIT_CODE PROGRAM FLAGS...: runs on this test's device, with --json.
lesson() {
    run "$1" "$2" --device "$DEVICE" --json "${@:3}"
    # "No finding" means something only if the sanitizer looked.
    if [[ $1 == 0 && " $* " == *" --sanitize "* ]]; then
        expect_json '.checks | index("sanitize") != null'
    fi
}

# expect_json FILTER [FILE]: the jq filter gives true. rung("NAME") picks a row.
expect_json() {
    local filter="def rung(name): .rungs[] | select(.name == name); [$1] | length > 0 and all"
    jq -e "$filter" "${2:-stdout}" >/dev/null || fail "not true: $1"
}

# Something ran, and every row that ran was compared and right.
expect_all_ok() {
    expect_json '.rungs[] | select(has("skipped") | not) | .ok == true'
}

# expect_on_page FOLDER FILTER [FILE]: each text that the jq filter gives stands in that README.
# `table_row` makes a row of a table from a list, and writes 1234 as 1,234.
expect_on_page() {
    local text definitions='def rung(name): .rungs[] | select(.name == name);
        def cell: if type == "number" then tostring | gsub("(?<=\\d)(?=(\\d{3})+$)"; ",") else . end;
        def table_row: "| " + (map(cell) | join(" | ")) + " |";'
    jq -er "$definitions $2" "${3:-stdout}" >texts || fail "no text from: $2"
    while read -r text; do
        grep -qF -- "$text" "$ROOT/$1/README.md" || fail "$1/README.md lacks: $text"
    done <texts
}

# expect_text WORDS: they stand in stdout or stderr.
expect_text() {
    grep -qF -- "$1" stdout stderr || fail "missing text: $1"
}

expect_no_text() {
    if grep -qF -- "$1" stdout stderr; then
        fail "unexpected text: $1"
    fi
}

expect_equal() {
    [[ $1 == "$2" ]] || fail "got '$1', expected '$2'"
}

# eventually COMMAND...: it succeeds within about a minute.
eventually() {
    for _ in $(seq 300); do
        if "$@"; then
            return
        fi
        sleep 0.2
    done
    fail "never succeeded: $*"
}

# Starts a virtual display for the rest of the test.
start_display() {
    # Without -noreset it restarts whenever its last client leaves, and refuses others meanwhile.
    Xvfb -displayfd 3 -screen 0 1400x1100x24 -nolisten tcp -noreset 3>display_number 2>xvfb.log &
    eventually test -s display_number
    DISPLAY=":$(<display_number)"
    export DISPLAY
    # The OpenGL driver leaks, and is unloaded before a suppression could name it.
    ASAN_OPTIONS+=:detect_leaks=0
}

# focus_window TITLE_PATTERN: waits for the window, gives it the keyboard, and sets WINDOW.
focus_window() {
    eventually xdotool search --onlyvisible --name "$1" >window_id
    WINDOW=$(head -n 1 window_id)
    xdotool windowfocus --sync "$WINDOW"
}

window_title_has() {
    [[ $(xdotool getwindowname "$WINDOW") == *"$1"* ]]
}

# screenshot FILE.png: of the focused window.
screenshot() {
    ffmpeg -nostdin -loglevel error -y -f x11grab -draw_mouse 0 -window_id "$WINDOW" \
        -i "$DISPLAY" -frames:v 1 "$1"
}

skip() {
    echo "skipped: $1"
    exit 77
}

# The one that cudasim takes.
real_nvcc() {
    command -v nvcc || echo "$BUILD/lib/cuda-ladder/nvcc/bin/nvcc"
}

# The nvcc that our scripts fetch has no libraries, and so makes no PTX of a file that uses one.
require_nvccs_header() {
    echo "#include <$1>" >header.cu
    "$(real_nvcc)" -E header.cu >/dev/null 2>&1 || skip "needs a CUDA Toolkit's $1"
}

# A line for a script that stands in for nvcc, with which the real one still makes the PTX.
real_nvcc_for_ptx() {
    printf 'case "$*" in *-cubin*) exec %q "$@" ;; esac' "$(real_nvcc)"
}

has_cuda() {
    grep -qE '^LADDER_CUDA:BOOL=(ON|1)' "$BUILD/CMakeCache.txt"
}

# find_sources NAME_PATTERN: the checkout's files, without looking into builds and hidden folders.
find_sources() {
    find "$ROOT" \( -path "$ROOT/build*" -o -path "$ROOT/.*" \) -prune -o -name "$1" -print | sort
}

# Prints every lesson's name.
all_lessons() {
    "$ROOT/scripts/lessons" names
}

# edit_rung FOLDER/FILE.cu OLD NEW [sim|checked]: builds ./edited, the lesson with that one change.
edit_rung() {
    local file=$1 variant=${4:-sim} folder source flags=()
    if grep -qE '^LADDER_HOST_SANITIZERS:BOOL=(ON|1)' "$BUILD/CMakeCache.txt"; then
        skip "the lesson's objects need the host's sanitizers"
    fi
    folder=$(dirname "$file" | sed -E 's,/(bugs|sm_[0-9a]+)$,,')
    source=$(<"$ROOT/$file")
    [[ $source == *"$2"* ]] || fail "$file has no '$2'"
    echo "${source/"$2"/"$3"}" >edited.cu
    [[ $variant == checked ]] && flags=(--sanitize)
    [[ $file == */sm_90a/* ]] && flags+=(-arch=sm_90a)
    local objects
    mapfile -t objects < <(find "$BUILD/simulated/$folder" -name "*.$variant.o" | while read -r object; do
        source=${object#"$BUILD/simulated/"}
        source=${source%".$variant.o"}
        [[ -f $ROOT/$source && $source != "$file" ]] && echo "$object"
    done)
    run 0 cudasim --checker none "${flags[@]}" -fopenmp -I"$ROOT" -I"$ROOT/$(dirname "$file")" \
        -o edited edited.cu "${objects[@]}" "$ROOT/common/window/viewer_none.c" \
        "$BUILD/$folder/lib${folder##*/}-host.a" \
        "$BUILD"/common/libcommon{,-sim,}.a -ljansson -lstb
}
