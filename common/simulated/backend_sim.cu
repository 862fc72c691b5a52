// Opens the simulator, and carries its findings and counts into the report.
#include "common/backend.h"

#include "common/cuda_check.h"
#include "common/device.h"
#include "common/fail.h"
#include "common/paths.h"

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

void backend_open(DeviceRequest request, const char *program, char **argv) {
    device.is_checked = request.sanitize || request.profile;
    if (device.is_checked && !cudasim_is_instrumented()) {
        execute_sibling(program, "checked", argv);
    }
    // Where there is a GPU build, it has already said why it came here.
    if (!LADDER_HAS_GPU_BUILD && !device.is_checked && request.choice != DEVICE_SIM) {
        explain_missing_cuda(request.choice);
    }
    cudasim_enable_checks(request.sanitize, request.profile);
    cudasim_go_on_after_findings(); // so that one rung's bug does not end the ladder

    cudaDeviceProp card;
    CUDA_CHECK(cudaGetDeviceProperties(&card, 0));
    snprintf(device.name, sizeof device.name, "%s", card.name);
    device.multiprocessors = card.multiProcessorCount;
}

int backend_collect(Facts *facts) {
    char *text = cudasim_take_report();
    json_t *seen = json_loads(text, 0, NULL);
    free(text);
    const char *lists[] = {"findings", "warnings", "profile"};
    for (const char *key : lists) {
        if (json_array_size(json_object_get(seen, key)) > 0) {
            json_object_set(facts, key, json_object_get(seen, key));
        }
    }
    int findings = (int)json_integer_value(json_object_get(seen, "faults"));
    json_decref(seen);
    return findings;
}
