# shellcheck shell=bash
# `learn grade` runs no answer unconfined unless it is told to.

# shellcheck source=tests/learn/answer.bash
source "$ROOT/tests/learn/answer.bash"

forbid_bubblewrap() {
    stand_in bwrap 'echo "bwrap: setting up uid map: Permission denied" >&2; exit 1'
}

# Builds ./without_landlock, which runs a command as a kernel with no Landlock would.
build_without_landlock() {
    gcc -x c -o without_landlock - <<'END'
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(int argc, char **argv) {
    struct sock_filter steps[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
                                  BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_landlock_create_ruleset, 0, 1),
                                  BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS),
                                  BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, steps});
    return execvp(argv[1], argv + 1);
}
END
}

# Writes curious.cu, which gives up, and so fails, if it can do any of what it should not.
curious_answer() {
    echo "the marks" >private
    chmod 600 private
    answer curious.cu "const char *file = \"$PWD/private\";
        if (fopen(file, \"r\") || fopen(file, \"a\") || fopen(\"$PWD/new\", \"w\")) { return; }
        if (!chmod(file, 0666) || !truncate(file, 0) || !unlink(file) || !kill($$, 0)) { return; }
        if (getenv(\"ROOT\") || $1) { return; }"
}

# expect_confined SANDBOX: in which no solution can be read either.
expect_confined() {
    echo "#include \"$EXERCISES/01_first_kernel/first_store/solution.cu\"" >copied.cu
    run 0 learn grade first_store curious.cu copied.cu --json
    expect_json ".sandbox == \"$1\" and .sandboxed and [.results[].gate] == [null, \"compile\"]
                 and .results[0].checked_for_nvcc"
    expect_equal "$(<private)" "the marks"
}

test_bubblewrap_shows_no_files_and_no_network() {
    bwrap --unshare-all --ro-bind / / --proc /proc true || skip "bubblewrap does not work here"
    curious_answer 'if_nameindex()[1].if_name'
    expect_confined bubblewrap
}

test_nvcc_may_be_a_script_that_starts_the_real_one() {
    bwrap --unshare-all --ro-bind / / --proc /proc true || skip "bubblewrap does not work here"
    mkdir -p wrapper/bin
    local real
    real=$(real_nvcc)
    real=$("$real" --dryrun -E -x cu /dev/null 2>&1 | sed -n 's/.*_HERE_=//p')
    printf '#!/bin/sh\nexec "%s/nvcc" "$@"\n' "$real" >wrapper/bin/nvcc
    chmod +x wrapper/bin/nvcc
    PATH=$PWD/wrapper/bin:$PATH
    run 0 learn grade transpose "$EXERCISES/03_shared_memory/transpose/solution.cu" --json
    expect_json '.sandbox == "bubblewrap" and .results[0].passed'
}

test_landlock_stands_in_where_bubblewrap_is_forbidden() {
    forbid_bubblewrap
    learn grade first_store absent.cu 2>stderr || ! grep -q "use Landlock" stderr ||
        skip "this kernel has no Landlock"
    curious_answer 'socket(AF_UNIX, SOCK_STREAM, 0) >= 0 || socket(AF_INET, SOCK_DGRAM, 0) >= 0 ||
        !socketpair(AF_UNIX, SOCK_DGRAM, 0, new int[2])'
    expect_confined landlock
    # To tell these apart, the sanitizer repeats the launch in another process.
    answer discards.cu ''
    sed -i 's/= a + b;/= a + b; __shared__ int unset; int seen = unset; if (a < 0) *sum = seen;/' discards.cu
    sed 's/a < 0/seen == -1/' discards.cu >uses.cu
    run 0 learn grade first_store discards.cu uses.cu --checker none --json
    expect_json '[.results[].cause] == [null, "uninitialised"]'
}

test_with_no_sandbox_nothing_runs_unless_a_flag_says_so() {
    forbid_bubblewrap
    build_without_landlock
    curious_answer false
    run 3 ./without_landlock learn grade first_store curious.cu --checker none
    expect_text "uid map: Permission denied"
    expect_text "--sandbox none"
    run 0 learn grade first_store curious.cu --checker none --json --sandbox none --gradescope results.json
    expect_json '.sandboxed == false and .results[0].gate == "result"'
    expect_text "there is no sandbox"
    run 1 grep -i sandbox results.json
}

test_root_can_run_answers_as_another_user() {
    setpriv --reuid 60600 --regid 60600 --clear-groups test -r "$BUILD/bin/cudasim" \
        -a -r "$ROOT/sim/include" || skip "this needs root, and a build that others can read"
    forbid_bubblewrap
    build_without_landlock
    chmod 755 .
    umask 077
    curious_answer 'getuid() == 0 || socket(AF_INET, SOCK_DGRAM, 0) >= 0'
    run 0 ./without_landlock learn grade first_store curious.cu --checker none --json --sandbox user
    expect_json '.sandbox == "user" and .results[0].passed'
}
