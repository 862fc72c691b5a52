// Opens the simulator, and carries its findings and counts into the report.
#include "common/device/backend.h"

#include "common/cli/fail.h"
#include "common/cli/paths.h"
#include "common/cuda_check.h"
#include "common/device/device.h"
#include "support/paths.h"

#include <cudasim.h>
#include <dlfcn.h>
#include <jansson.h>

// With no toolkit there are no headers, so ask the driver's library by hand.
static bool driver_sees_a_gpu(void) {
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY);
    if (driver == NULL) {
        return false;
    }
    int (*initialise)(unsigned) = (int (*)(unsigned))dlsym(driver, "cuInit");
    return initialise != NULL && initialise(0) == 0;
}

static void explain_missing_cuda(DeviceChoice choice) {
    const char *obstacle = "there is no NVIDIA GPU here, and this build has no CUDA";
    if (driver_sees_a_gpu()) {
        obstacle = "a GPU is here, but this build has no CUDA (install the CUDA Toolkit or set "
                   "CUDA_HOME, delete the build folder, and build again)";
    }
    if (choice == DEVICE_GPU) {
        fail_machine("%s", obstacle);
    }
    fprintf(stderr, "Using the simulator: %s.\n", obstacle);
}

static void load_ptx(const char *program) {
    const char *path = installed(text_of("libexec/%s.ptx", program));
    char *text = NULL;
    size_t room = 0;
    FILE *file = fopen(path, "r");
    if (file == NULL || getdelim(&text, &room, '\0', file) < 0) {
        fail_machine("cannot read %s, which nvcc makes of the kernels. Start the lesson with "
                     "scripts/run, or build the target %s-ptx",
                     path, program);
    }
    fclose(file);
    cudasim_use_ptx(keep_text(text));
}

// While it estimates, the simulator claims the chosen card's SMs.
static void count_multiprocessors(void) {
    CUDA_CHECK(cudaDeviceGetAttribute(&device.multiprocessors, cudaDevAttrMultiProcessorCount, 0));
}

void backend_open(DeviceRequest request, const char *program, char **argv) {
    device.sanitizes = request.sanitize;
    device.profiles = request.profile;
    device.is_checked = request.sanitize || request.profile;
    device.estimates = request.estimate;
    bool sees_accesses = request.sanitize || request.log_writes;
    bool reads_ptx = request.profile || request.estimate;
    if (sees_accesses && !cudasim_is_instrumented()) {
        execute_sibling(program, "checked", argv);
    }
    // Where there is a GPU build, it has already said why it came here.
    if (!LADDER_HAS_GPU_BUILD && !sees_accesses && !reads_ptx && request.choice != DEVICE_SIM) {
        explain_missing_cuda(request.choice);
    }
    if (reads_ptx) {
        load_ptx(program);
    }
    const char *title = cudasim_choose_card(request.card);
    cudasim_set_source_folder(installed("share/cuda-ladder/source"));
    cudasim_set_device_count(request.devices);
    cudasim_enable_estimates(request.estimate);
    cudasim_enable_checks(request.sanitize, request.profile);
    if (request.details) {
        cudasim_enable_details();
    }
    cudasim_go_on_after_findings(); // so that one rung's bug does not end the ladder

    cudaDeviceProp card;
    CUDA_CHECK(cudaGetDeviceProperties(&card, 0));
    snprintf(device.name, sizeof device.name, "%s",
             request.estimate ? text_of("a model of the %s", title) : card.name);
    count_multiprocessors();
}

int backend_collect(Facts *facts) {
    char *text = cudasim_take_report();
    json_t *seen = json_loads(text, 0, NULL);
    free(text);
    const char *lists[] = {"findings", "warnings", "profile", "kernels", "estimates", "details"};
    for (const char *key : lists) {
        json_t *list = json_object_get(seen, key);
        if (json_object_get(facts, key) != NULL) {
            json_array_extend(json_object_get(facts, key), list);
        } else if (json_array_size(list) > 0) {
            json_object_set(facts, key, list);
        }
    }
    int findings = (int)json_integer_value(json_object_get(seen, "faults"));
    json_decref(seen);
    return findings;
}

void backend_pause_profile(bool is_paused) {
    cudasim_enable_checks(device.sanitizes, device.profiles && !is_paused);
    cudasim_enable_estimates(device.estimates && !is_paused);
    count_multiprocessors();
}

void device_log_writes(const void *memory, size_t bytes) {
    cudasim_log_writes(memory, bytes);
}

bool device_next_write(Write *write) {
    return cudasim_next_write(&write->offset, &write->bytes, &write->block, &write->thread) != 0;
}

bool device_printed_too_soon(void) {
    return cudasim_printf_would_be_lost() != 0;
}
