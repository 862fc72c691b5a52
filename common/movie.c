#define _GNU_SOURCE
#include "movie.h"

#include "fail.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// GIF has 256 colours, chosen from the whole film. H.264 players want even sides and yuv420p.
static char gif_filter[] = "vflip,format=rgb24,split[a][b];[a]palettegen[colours];"
                           "[b][colours]paletteuse=dither=none";
static char mp4_filter[] = "vflip,pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p";

Movie movie_open(const char *path, Size size, bool is_gif) {
    Movie movie = {.file = output_open(path), .size = size};
    char sides[32];
    snprintf(sides, sizeof sides, "%dx%d", size.width, size.height);
    // ffmpeg gets the open file as its stdout and never sees the name, which it might take for an
    // option or an address.
    // clang-format off
    char *words[] = {
        "ffmpeg", "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", sides, "-framerate", "25",
        "-i", "pipe:0",
        "-filter_complex", is_gif ? gif_filter : mp4_filter,
        "-f", is_gif ? "gif" : "mp4", "file:/dev/stdout", NULL,
    };
    // clang-format on

    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        fail_machine("cannot write %s: %s", path, strerror(errno));
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(movie.file.stream), STDOUT_FILENO);
    int error = posix_spawnp(&movie.encoder, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        fail_machine("cannot start ffmpeg to write %s: %s. Install it, or use --out frame_####.png",
                     path, strerror(error));
    }
    close(ends[0]);
    signal(SIGPIPE, SIG_IGN); // An encoder that dies should give a message, not end us silently.
    movie.pipe = fdopen(ends[1], "wb");
    return movie;
}

void movie_add(Movie *movie, const Pixel *pixels) {
    size_t count = pixel_count(movie->size);
    if (fwrite(pixels, sizeof(Pixel), count, movie->pipe) != count) {
        fail_machine("cannot write %s: ffmpeg stopped early", movie->file.path);
    }
}

void movie_close(Movie *movie) {
    fclose(movie->pipe);
    int status = 0;
    if (waitpid(movie->encoder, &status, 0) < 0 || status != 0) {
        fail_machine("cannot write %s: ffmpeg failed", movie->file.path);
    }
    output_commit(&movie->file);
}
