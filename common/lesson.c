#include "lesson.h"

#include "backend.h"
#include "device.h"
#include "fail.h"
#include "recorder.h"
#include "report.h"
#include "viewer.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if __has_include("ladder_version.h")
#include "ladder_version.h"
#else
#define LADDER_VERSION "unknown" // built by hand, without CMake
#endif

enum { MOST_FLAGS = 48, MOST_FRAMES = 1000000 };

static Flag flags[MOST_FLAGS];
static int flag_count;

static struct {
    int device;
    long long gpu, seed, frames;
    const char *rungs, *bug, *out;
    bool list, bench, sanitize, profile, json, headless, help, version;
} given = {.seed = 1};

static void add_flags(const Flag *more, int count) {
    assert(flag_count + count <= MOST_FLAGS);
    for (int i = 0; i < count; i++) {
        flags[flag_count++] = more[i];
    }
}

static void collect_flags(const Lesson *lesson) {
    const Flag for_pictures[] = {
        flag_switch("headless", &given.headless, "write a file even where there is a display"),
        flag_text("out", &given.out, "FILE", "x.png (last frame), x_####.png (all), x.gif, x.mp4"),
        flag_integer("frames", &given.frames, 1, MOST_FRAMES, "stop after this many frames"),
    };
    const Flag for_all[] = {
        flag_choice("device", &given.device, "auto|gpu|sim", "auto: the GPU, if one works"),
        flag_integer("gpu", &given.gpu, 0, 1023, "which GPU, where there are several (default 0)"),
        flag_text("rung", &given.rungs, "NAME[,NAME]", "run these rungs, or `all`"),
        flag_text("bug", &given.bug, "NAME", "run a deliberate mistake and explain it"),
        flag_switch("list", &given.list, "list the rungs and the mistakes"),
        flag_switch("bench", &given.bench, "time a size that fills the card"),
        flag_switch("sanitize", &given.sanitize, "look for races and bad accesses (simulator)"),
        flag_switch("profile", &given.profile, "count memory traffic by line (simulator)"),
        flag_integer("seed", &given.seed, 0, 1LL << 52, "for random inputs (default 1)"),
        flag_switch("json", &given.json, "print one JSON object and nothing else"),
        flag_switch("help", &given.help, "print this text"),
        flag_switch("version", &given.version, "print the version and the commit"),
    };
    add_flags(lesson->flags, lesson->flag_count);
    add_flags(for_pictures, lesson->draws ? COUNT_OF(for_pictures) : 0);
    add_flags(for_all, COUNT_OF(for_all));
}

bool flag_given(const char *name) {
    for (int i = 0; i < flag_count; i++) {
        if (strcmp(flags[i].name, name) == 0) {
            return flags[i].given;
        }
    }
    return false;
}

static void answer_questions(const Lesson *lesson) {
    if (given.help) {
        printf("Usage: %s [FLAGS] %s\n\n%s\n\n", lesson->name,
               lesson->file_usage != NULL ? lesson->file_usage : "", lesson->about);
        flags_print_help(flags, flag_count);
        printf("\nExamples:\n%s", lesson->examples);
    } else if (given.version) {
        printf("%s %s\n", lesson->name, LADDER_VERSION);
    } else if (given.list) {
        rungs_print_list(lesson->rungs);
    } else {
        return;
    }
    exit(EXIT_SUCCESS);
}

static void refuse_pair(bool both, const char *first, const char *second) {
    if (both) {
        fail_input("%s and %s do not go together: leave one out", first, second);
    }
}

static DeviceRequest request_device(const Lesson *lesson, const RungInfo *bug) {
    DeviceRequest request = {
        .choice = (DeviceChoice)given.device,
        .gpu = (int)given.gpu,
        .sanitize = given.sanitize || (bug != NULL && bug->kind == UNSAFE_BUG),
        .profile = given.profile,
    };
    const char *check = given.sanitize ? "--sanitize" : "--profile";
    bool checked = given.sanitize || given.profile;
    refuse_pair(checked && given.bench, check, "--bench");
    refuse_pair(checked && request.choice == DEVICE_GPU, check, "--device gpu");
    refuse_pair(flag_given("gpu") && request.choice == DEVICE_SIM, "--gpu", "--device sim");
    refuse_pair(bug != NULL && given.bench, "--bug", "--bench");
    refuse_pair(bug != NULL && given.rungs != NULL, "--bug", "--rung");

    bool needs_gpu = given.bench && !lesson->bench_without_gpu;
    if (needs_gpu && request.choice == DEVICE_SIM) {
        fail_machine("--bench needs a GPU: the simulator's times say nothing about one");
    }
    if (request.sanitize && request.choice == DEVICE_GPU) {
        fprintf(stderr, "This mistake is not safe on a GPU, so it runs under --sanitize.\n");
    }
    if (needs_gpu || flag_given("gpu")) {
        request.choice = DEVICE_GPU;
    }
    return request;
}

Options lesson_start(const Lesson *lesson, int argc, char **argv) {
    // A bad flag that stands before --json must be answered in JSON too.
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--json") == 0) {
            fail_as_json();
        }
    }
    collect_flags(lesson);
    int first_file = flags_parse(flags, flag_count, argc, argv);
    answer_questions(lesson);
    if (argc - first_file > lesson->most_files) {
        fail_input("unexpected word '%s': usage is %s [FLAGS] %s",
                   argv[first_file + lesson->most_files], lesson->name,
                   lesson->file_usage != NULL ? lesson->file_usage : "");
    }
    if (given.out != NULL) {
        recorder_check_path(given.out);
    }
    const RungInfo *bug = rungs_choose(lesson->rungs, given.rungs, given.bug, given.bench);
    DeviceRequest request = request_device(lesson, bug);
    backend_open(request, lesson->name, argv);
    report_open(lesson->name, LADDER_VERSION, given.json);

    static char default_out[64];
    snprintf(default_out, sizeof default_out, "%s.png", lesson->name);
    bool checked = request.sanitize || request.profile;
    bool headless = given.headless || given.json || given.out != NULL || given.bench || checked;
    return (Options){
        .bench = given.bench,
        .checked = checked,
        .bug = bug,
        .seed = (uint64_t)given.seed,
        .window = lesson->draws && !headless && viewer_is_available(),
        .out = given.out != NULL ? given.out : default_out,
        .frames = (int)given.frames,
        .files = argv + first_file,
        .file_count = argc - first_file,
    };
}

bool lesson_should_run(const RungInfo *rung, double work) {
    if (!rung_is_chosen(rung)) {
        return false;
    }
    double limit = device.is_gpu ? rung->gpu_limit : rung->sim_limit;
    if (limit > 0 && work > limit && !rung_is_named(rung)) {
        report_skipped(rung, "too slow at this size; --rung %s runs it anyway", rung->name);
        return false;
    }
    return true;
}
