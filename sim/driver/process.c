#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t child;
static volatile sig_atomic_t interruption;

// The child ends first, so that we live to remove the folder.
static void pass_signal_on(int number) {
    if (number != SIGALRM) {
        interruption = number;
    }
    if (child > 0) {
        kill(child, number == SIGALRM ? SIGKILL : number);
    }
}

int run_command(Words command, const char *errors, double seconds) {
    const int signals[] = {SIGINT, SIGTERM, SIGALRM};
    for (size_t i = 0; i < sizeof signals / sizeof signals[0]; i++) {
        signal(signals[i], pass_signal_on);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (errors != NULL) {
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors,
                                         O_WRONLY | O_CREAT | O_TRUNC, 0600);
    }
    pid_t started = 0;
    int error = posix_spawnp(&started, command.at[0], &actions, NULL, (char **)command.at, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        stop(EXIT_MACHINE_FAILED, "cannot start %s: %s", command.at[0], strerror(error));
    }
    child = started;
    alarm((unsigned)seconds);
    int status = 0;
    waitpid(started, &status, 0);
    alarm(0);
    child = 0;
    if (interruption != 0) {
        exit(128 + interruption);
    }
    return status;
}
