#include "errors.h"

#include "findings.h"

#include <atomic>

namespace cudasim {

namespace {

thread_local cudaError_t last_error = cudaSuccess;
thread_local bool last_came_from_launch = false;
std::atomic<cudaError_t> sticky_error = cudaSuccess;

struct Description {
    cudaError_t error;
    const char *name, *text;
};

// The texts are the real runtime's, because programs print them and graders compare them.
#define NAMED(error) error, #error
const Description descriptions[] = {
    {NAMED(cudaSuccess), "no error"},
    {NAMED(cudaErrorInvalidValue), "invalid argument"},
    {NAMED(cudaErrorMemoryAllocation), "out of memory"},
    {NAMED(cudaErrorInitializationError), "initialization error"},
    {NAMED(cudaErrorInvalidConfiguration), "invalid configuration argument"},
    {NAMED(cudaErrorInvalidPitchValue), "invalid pitch argument"},
    {NAMED(cudaErrorInvalidSymbol), "invalid device symbol"},
    {NAMED(cudaErrorInvalidDevicePointer), "invalid device pointer"},
    {NAMED(cudaErrorInvalidMemcpyDirection), "invalid copy direction for memcpy"},
    {NAMED(cudaErrorInsufficientDriver),
     "CUDA driver version is insufficient for CUDA runtime version"},
    {NAMED(cudaErrorInvalidDeviceFunction), "invalid device function"},
    {NAMED(cudaErrorNoDevice), "no CUDA-capable device is detected"},
    {NAMED(cudaErrorInvalidDevice), "invalid device ordinal"},
    {NAMED(cudaErrorNoKernelImageForDevice),
     "no kernel image is available for execution on the device"},
    {NAMED(cudaErrorInvalidResourceHandle), "invalid resource handle"},
    {NAMED(cudaErrorIllegalState), "the operation cannot be performed in the present state"},
    {NAMED(cudaErrorNotReady), "device not ready"},
    {NAMED(cudaErrorIllegalAddress), "an illegal memory access was encountered"},
    {NAMED(cudaErrorLaunchOutOfResources), "too many resources requested for launch"},
    {NAMED(cudaErrorLaunchTimeout), "the launch timed out and was terminated"},
    {NAMED(cudaErrorAssert), "device-side assert triggered"},
    {NAMED(cudaErrorHostMemoryAlreadyRegistered),
     "part or all of the requested memory range is already mapped"},
    {NAMED(cudaErrorHostMemoryNotRegistered),
     "pointer does not correspond to a registered memory region"},
    {NAMED(cudaErrorMisalignedAddress), "misaligned address"},
    {NAMED(cudaErrorLaunchFailure), "unspecified launch failure"},
    {NAMED(cudaErrorNotSupported), "operation not supported"},
    {NAMED(cudaErrorStreamCaptureUnsupported), "operation not permitted when stream is capturing"},
    {NAMED(cudaErrorStreamCaptureInvalidated),
     "operation failed due to a previous error during capture"},
    {NAMED(cudaErrorUnknown), "unknown error"},
};

Description description_of(cudaError_t error) {
    for (const Description &description : descriptions) {
        if (description.error == error) {
            return description;
        }
    }
    return {error, "unrecognized error code", "unrecognized error code"};
}

} // namespace

std::unique_lock<std::recursive_mutex> enter_runtime() {
    static std::recursive_mutex mutex;
    return std::unique_lock(mutex);
}

cudaError_t result(cudaError_t error) {
    if (has_sticky_error()) {
        error = sticky_error;
    }
    if (error != cudaSuccess) {
        last_error = error;
        last_came_from_launch = false;
    }
    return error;
}

void refuse_launch(cudaError_t error) {
    result(error);
    last_came_from_launch = true;
}

void set_sticky_error(cudaError_t error) {
    sticky_error = error;
}

bool has_sticky_error() {
    return sticky_error != cudaSuccess;
}

} // namespace cudasim

using namespace cudasim;

cudaError_t cudaPeekAtLastError() {
    if (last_came_from_launch && !cudasim_settings.sanitize) {
        excuse_illegal_launch();
    }
    last_came_from_launch = false;
    return last_error;
}

cudaError_t cudaGetLastError() {
    cudaError_t error = cudaPeekAtLastError();
    last_error = error == sticky_error ? error : cudaSuccess;
    return error;
}

const char *cudaGetErrorName(cudaError_t error) {
    return description_of(error).name;
}

const char *cudaGetErrorString(cudaError_t error) {
    return description_of(error).text;
}
