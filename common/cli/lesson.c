#include "lesson.h"

#include "common/device/backend.h"
#include "common/device/device.h"
#include "common/report/progress.h"
#include "common/report/report.h"
#include "common/vendor/vendor.h"
#include "common/viewer.h"
#include "fail.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if __has_include("ladder_version.h")
#include "ladder_version.h"
#else
#define LADDER_VERSION "unknown" // built by hand, without CMake
#endif

// A lesson with no picture need not link the window, nor one with no vendor's row a library.
#pragma weak viewer_is_available
#pragma weak vendor_obstacle

enum { MAX_FLAGS = 48, MAX_FRAMES = 1000000 };

static const char CARDS[] = "h100|h200|a100|t4|rtx3060|rtx4090"; // as cudasim has them

static Flag flags[MAX_FLAGS];
static int flag_count;
static Options options;

static struct {
    int device, card;
    long long gpu, devices, seed, frames;
    const char *rungs, *bug, *out, *html;
    bool list, bench, sanitize, profile, estimate, json, headless, help, version;
} given = {.devices = 1, .seed = 1};

static void add_flags(const Flag *more, int count) {
    assert(flag_count + count <= MAX_FLAGS);
    for (int i = 0; i < count; i++) {
        flags[flag_count++] = more[i];
    }
}

static void add_shared_flags(const Lesson *lesson) {
    const Flag for_pictures[] = {
        flag_switch("headless", &given.headless, "write a file even where there is a display"),
        flag_file("out", &given.out, ".png|.gif|.mp4",
                  "x.png (last frame), x_####.png (all), x.gif, x.mp4"),
        flag_integer("frames", &given.frames, 1, MAX_FRAMES, "stop after this many frames"),
    };
    const Flag for_all[] = {
        flag_choice("device", &given.device, "auto|gpu|sim", "auto: the GPU, if one works"),
        flag_integer("gpu", &given.gpu, 0, 1023, "which GPU, where there are several"),
        flag_integer("devices", &given.devices, 1, 16, "how many GPUs the simulator has"),
        flag_text("rung", &given.rungs, "NAME[,NAME]", "run these rungs, or `all`"),
        flag_text("bug", &given.bug, "NAME", "run a deliberate mistake and explain it"),
        flag_switch("list", &given.list, "list the rungs and the mistakes"),
        flag_switch("bench", &given.bench, "time a size that fills the card"),
        flag_switch("sanitize", &given.sanitize, "look for races and bad accesses (simulator)"),
        flag_switch("profile", &given.profile, "count what the compiled kernels do (simulator)"),
        flag_switch("estimate", &given.estimate, "estimate a GPU's times, with no GPU"),
        flag_choice("card", &given.card, CARDS, "for --profile and --estimate"),
        flag_integer("seed", &given.seed, 0, 1LL << 52, "for random inputs"),
        flag_switch("json", &given.json, "print one JSON object and nothing else"),
        flag_file("html", &given.html, ".html", "draw the run as a page; alone, adds --estimate"),
        flag_switch("help", &given.help, "print this text"),
        flag_switch("version", &given.version, "print the version and the commit"),
    };
    add_flags(for_pictures, lesson->draws ? COUNT_OF(for_pictures) : 0);
    add_flags(for_all, COUNT_OF(for_all));
}

static Flag *flag_named(const char *name) {
    Flag *flag = flags;
    while (strcmp(flag->name, name) != 0) {
        flag++;
        assert(flag < flags + flag_count);
    }
    return flag;
}

bool flag_given(const char *name) {
    return flag_named(name)->given;
}

void report_flags(const char *names) {
    char name[32];
    for (int used = 0; sscanf(names, "%31s%n", name, &used) == 1; names += used) {
        flag_report(flag_named(name), report_problem());
    }
}

// With --help, the other defaults are described. Otherwise they are set, if they apply.
static void change_defaults(const char *defaults, const char *condition, bool applies) {
    char name[32], value[32];
    int used = 0;
    while (defaults != NULL && sscanf(defaults, " --%31s %31s%n", name, value, &used) == 2) {
        if (given.help) {
            flag_describe_default(flag_named(name), value, condition);
        } else if (applies) {
            flag_set_default(flag_named(name), value);
        }
        defaults += used;
    }
}

static void choose_defaults(const Lesson *lesson, bool checked) {
    change_defaults(lesson->with_bench, "--bench", given.bench);
    change_defaults(lesson->with_estimate, "--estimate", given.estimate);
    change_defaults(lesson->with_checks, "--sanitize or --profile", checked);
    change_defaults(lesson->with_bug, "--bug", given.bug != NULL);
}

static void answer_questions(const Lesson *lesson) {
    if (given.help) {
        choose_defaults(lesson, false);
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

static const char *chosen_card(void) {
    const char *name = CARDS;
    for (int i = 0; i < given.card; i++) {
        name = strchr(name, '|') + 1;
    }
    return text_of("%.*s", (int)strcspn(name, "|"), name);
}

static bool logs_writes(const Lesson *lesson) {
    return lesson->logs_writes != NULL && *lesson->logs_writes;
}

static void check_estimate(const Lesson *lesson) {
    if (lesson->with_estimate == NULL) {
        fail_input("%s has no --estimate: most of its time is the host's or a driver's, and only "
                   "kernels and copies are modelled",
                   lesson->name);
    }
    if (logs_writes(lesson)) {
        fail_input("--estimate computes no results, so it cannot show which thread writes what");
    }
    refuse_pair(given.sanitize, "--estimate", "--sanitize");
    refuse_pair(given.profile, "--estimate", "--profile");
    refuse_pair(given.bench, "--estimate", "--bench");
    refuse_pair(given.bug != NULL, "--estimate", "--bug");
    refuse_pair(given.out != NULL, "--estimate", "--out");
    refuse_pair(given.device == DEVICE_GPU, "--estimate", "--device gpu");
    refuse_pair(flag_given("gpu"), "--estimate", "--gpu");
}

// With nothing else to draw, a page gets the most telling check that the other flags allow.
static void choose_check_for_page(const Lesson *lesson) {
    bool wants_gpu = given.bench || given.device == DEVICE_GPU || flag_given("gpu");
    if (given.html == NULL || wants_gpu || given.sanitize || given.profile || given.estimate) {
        return;
    }
    if (given.bug != NULL) {
        given.sanitize = true;
    } else if (lesson->with_estimate != NULL && given.out == NULL && !logs_writes(lesson)) {
        given.estimate = true;
    } else {
        given.profile = true;
    }
}

static DeviceRequest request_device(const Lesson *lesson, const RungInfo *bug) {
    DeviceRequest request = {
        .choice = (DeviceChoice)given.device,
        .gpu = (int)given.gpu,
        .devices = (int)given.devices,
        .sanitize = given.sanitize || (bug != NULL && bug->kind == UNSAFE_BUG),
        .profile = given.profile,
        .estimate = given.estimate,
        .details = given.html != NULL,
        .card = chosen_card(),
        .log_writes = logs_writes(lesson),
    };
    if (given.estimate) {
        check_estimate(lesson);
    }
    const char *check = given.sanitize ? "--sanitize" : "--profile";
    bool checked = given.sanitize || given.profile;
    refuse_pair(checked && given.bench, check, "--bench");
    refuse_pair(checked && request.choice == DEVICE_GPU, check, "--device gpu");
    refuse_pair(checked && flag_given("gpu"), check, "--gpu");
    refuse_pair(flag_given("gpu") && request.choice == DEVICE_SIM, "--gpu", "--device sim");
    refuse_pair(flag_given("devices") && request.choice == DEVICE_GPU, "--devices", "--device gpu");
    refuse_pair(flag_given("devices") && flag_given("gpu"), "--devices", "--gpu");
    refuse_pair(flag_given("devices") && given.bench, "--devices", "--bench");
    refuse_pair(bug != NULL && given.bench, "--bug", "--bench");
    refuse_pair(bug != NULL && given.rungs != NULL, "--bug", "--rung");

    bool needs_gpu = given.bench && !lesson->bench_without_gpu;
    if (needs_gpu && request.choice == DEVICE_SIM) {
        fail_machine("--bench needs a GPU: the simulator's times say nothing about one");
    }
    if (needs_gpu || flag_given("gpu")) {
        request.choice = DEVICE_GPU;
    } else if (flag_given("devices")) {
        request.choice = DEVICE_SIM;
    }
    return request;
}

static void count_files(const Lesson *lesson, char **files, int count) {
    if (count > lesson->max_files && lesson->max_files > 1) {
        fail_input("%d files were given, and the limit is %d", count, lesson->max_files);
    }
    if (count > lesson->max_files) {
        fail_input("unexpected word '%s': usage is %s [FLAGS] %s", files[lesson->max_files],
                   lesson->name, lesson->file_usage != NULL ? lesson->file_usage : "");
    }
}

Options lesson_start(const Lesson *lesson, const Flag *own_flags, int count, int argc,
                     char **argv) {
    // A bad flag that stands before --json must be answered in JSON too.
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--json") == 0) {
            fail_as_json();
        }
    }
    add_flags(own_flags, count);
    add_shared_flags(lesson);
    int first_file = flags_parse(flags, flag_count, argc, argv);
    answer_questions(lesson);
    count_files(lesson, argv + first_file, argc - first_file);
    const RungInfo *bug = rungs_choose(lesson->rungs, given.rungs, given.bug, given.bench);
    choose_check_for_page(lesson);
    DeviceRequest request = request_device(lesson, bug);
    backend_open(request, lesson->name, argv);
    if (request.choice == DEVICE_GPU && !device.is_gpu) {
        fputs(request.sanitize ? "This mistake is not safe on a GPU, so it runs under --sanitize.\n"
                               : "Only the simulator can see which thread writes what.\n",
              stderr);
    }

    bool checked = request.sanitize || request.profile;
    bool headless = given.headless || given.json || given.out != NULL || given.bench ||
                    given.estimate || checked;
    choose_defaults(lesson, checked);
    options = (Options){
        .program = lesson->name,
        .bench = given.bench,
        .estimate = given.estimate,
        .checked = checked,
        .bug = bug,
        .seed = (uint64_t)given.seed,
        .window = lesson->draws && !headless && viewer_is_available(),
        .out = given.out != NULL ? given.out : text_of("%s.png", lesson->name),
        .frames = (int)given.frames,
        .files = argv + first_file,
        .file_count = argc - first_file,
    };
    report_open(lesson->name, LADDER_VERSION, given.json, options.out);
    if (lesson->with_estimate != NULL) {
        report_offer_estimate();
    }
    if (given.html != NULL) {
        report_draw_at_close(given.html);
    }
    return options;
}

const Options *lesson_options(void) {
    return &options;
}

void lesson_skip(const RungInfo *rung, const char *format, ...) {
    char reason[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    if (rung_is_chosen(rung) && rung_state(rung) != RULED_OUT) {
        report_skipped(rung, "%s", reason);
    }
    rung_rule_out(rung);
}

void lesson_require_time(double work, double sim_limit) {
    // Who names a file wants its result, however long the best rung takes over it.
    int spared_row = options.file_count > 0 ? rungs_last_chosen() : -1;
    rungs_rule_out_slow(work, sim_limit, spared_row);
    if (rungs_last_chosen() < 0) {
        fail_input("no rung ran: all are too slow at this size%s. Choose a smaller one, or name a "
                   "rung with --rung to run it anyway",
                   device.is_gpu ? "" : " in the simulator");
    }
    progress_begin("the inputs and the reference");
}

static void skip_unless_installed(const RungInfo *rung) {
    if (vendor_obstacle == NULL) {
        bool is_cublas = strcmp(rung->name, "cublas") == 0;
        lesson_skip(rung, "this build has no %s", is_cublas ? "cuBLAS" : rung->about);
    } else if (vendor_obstacle() != NULL) {
        lesson_skip(rung, "%s", vendor_obstacle());
    }
}

bool lesson_should_run(const RungInfo *rung) {
    if (rung_state(rung) == TOO_SLOW) {
        lesson_skip(rung, "too slow at this size; --rung %s runs it anyway", rung->name);
    } else if (rung->kind == VENDOR && rung_is_chosen(rung)) {
        skip_unless_installed(rung);
    }
    bool should_run = rung_is_chosen(rung) && rung_state(rung) == ABLE;
    if (should_run) {
        progress_begin(rung->name);
    }
    return should_run;
}
