// The API that allocates and frees.
#include "block.h"
#include "errors.h"
#include "findings.h"
#include "regions.h"
#include "streams.h"

using namespace cudasim;

static cudaError_t allocate(void **pointer, size_t bytes, Space space, const char *allocator) {
    auto lock = enter_runtime();
    if (pointer == nullptr) {
        return result(cudaErrorInvalidValue);
    }
    if (refused_by_capture()) {
        return result(cudaErrorStreamCaptureUnsupported);
    }
    Region *region = bytes > 0 ? allocate_region(bytes, space, allocator) : nullptr;
    *pointer = region != nullptr ? (void *)region->start : nullptr;
    return result(region != nullptr || bytes == 0 ? cudaSuccess : cudaErrorMemoryAllocation);
}

static const char *const FREE_FIX =
    "free each pointer once, unchanged, with the call that matches its allocation.";

static cudaError_t refuse_free(const char *headline, const std::string &detail,
                               const char *fix = FREE_FIX) {
    report({"bad_free", headline, place_of(take_trace()), {detail}, fix},
           cudasim_settings.sanitize);
    return result(cudaErrorInvalidValue);
}

static cudaError_t refuse_second_free(const Region &region) {
    std::string first = describe(place_of(region.freed));
    const char *fix = FREE_FIX;
    if (first == describe(place_of(take_trace()))) {
        fix = "free each pointer once. If this is a destructor, each copy of the object runs it, "
              "and passing the object to a kernel makes a copy.";
    }
    return refuse_free("bad free after cudaFree",
                       "It frees " + describe(region) + ", already freed at " + first + ".", fix);
}

static cudaError_t release(void *pointer, bool pinned) {
    auto lock = enter_runtime();
    if (pointer == nullptr) {
        return result(cudaSuccess);
    }
    Region *region = find_region(pointer);
    if (region == nullptr || region->name != nullptr || region->span_start == region->start) {
        return refuse_free("bad free", "CUDA did not allocate this pointer.");
    }
    if (region->is_freed) {
        return refuse_second_free(*region);
    }
    if (region->start != (uintptr_t)pointer) {
        return refuse_free("bad free", "It is not the start of " + describe(*region) + ".");
    }
    if ((region->space == Space::Pinned) != pinned) {
        return refuse_free("bad free", "This call does not match " + describe(*region) + ".");
    }
    release_region(*region);
    return result(cudaSuccess);
}

cudaError_t cudaMalloc(void **pointer, size_t bytes) {
    return allocate(pointer, bytes, Space::Global, "cudaMalloc");
}

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t) {
    return allocate(pointer, bytes, Space::Global, "cudaMallocAsync");
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t row_bytes, size_t rows) {
    constexpr size_t ROW_ALIGNMENT = 512;
    size_t bytes = 0;
    *pitch = (row_bytes + ROW_ALIGNMENT - 1) / ROW_ALIGNMENT * ROW_ALIGNMENT;
    if (*pitch < row_bytes || __builtin_mul_overflow(*pitch, rows, &bytes)) {
        return result(cudaErrorMemoryAllocation);
    }
    return allocate(pointer, bytes, Space::Global, "cudaMallocPitch");
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned) {
    return allocate(pointer, bytes, Space::Managed, "cudaMallocManaged");
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes, unsigned) {
    return allocate(pointer, bytes, Space::Pinned, "cudaMallocHost");
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned) {
    return allocate(pointer, bytes, Space::Pinned, "cudaHostAlloc");
}

cudaError_t cudaFree(void *pointer) {
    return release(pointer, false);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t) {
    return release(pointer, false);
}

cudaError_t cudaFreeHost(void *pointer) {
    return release(pointer, true);
}

cudaError_t cudaHostRegister(void *host, size_t bytes, unsigned) {
    auto lock = enter_runtime();
    if (host == nullptr || bytes == 0) {
        return result(cudaErrorInvalidValue);
    }
    if (find_region(host) != nullptr) {
        return result(cudaErrorHostMemoryAlreadyRegistered);
    }
    Region &region = adopt_region((uintptr_t)host, bytes, Space::Pinned);
    region.allocator = "cudaHostRegister";
    region.allocated = take_trace();
    return result(cudaSuccess);
}

cudaError_t cudaHostUnregister(void *host) {
    auto lock = enter_runtime();
    Region *region = find_region(host);
    if (region == nullptr || region->space != Space::Pinned ||
        region->span_start != (uintptr_t)host) {
        return result(cudaErrorHostMemoryNotRegistered);
    }
    release_region(*region);
    return result(cudaSuccess);
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer) {
    auto lock = enter_runtime();
    const Region *region = find_region(pointer);
    void *same = const_cast<void *>(pointer);
    if (region == nullptr || region->is_freed) {
        *attributes = {cudaMemoryTypeUnregistered, -2, nullptr, same};
    } else if (region->space == Space::Pinned) {
        *attributes = {cudaMemoryTypeHost, 0, same, same};
    } else if (region->space == Space::Managed) {
        *attributes = {cudaMemoryTypeManaged, 0, same, same};
    } else {
        *attributes = {cudaMemoryTypeDevice, 0, same, nullptr};
    }
    return result(cudaSuccess);
}

static cudaError_t require_space(const void *pointer, size_t bytes, Space space) {
    auto lock = enter_runtime();
    const Region *region = find_region(pointer);
    bool valid = region != nullptr && !region->is_freed && region->space == space &&
                 region->holds((uintptr_t)pointer, bytes);
    return result(valid ? cudaSuccess : cudaErrorInvalidValue);
}

cudaError_t cudaHostGetDevicePointer(void **pointer, void *host, unsigned) {
    *pointer = host;
    return require_space(host, 1, Space::Pinned);
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    auto lock = enter_runtime();
    *total_bytes = device_capacity();
    *free_bytes = device_capacity() - device_bytes_used();
    return result(cudaSuccess);
}

// There is one memory, so advice and prefetches move nothing.
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device, cudaStream_t) {
    if (device != 0 && device != cudaCpuDeviceId) {
        return result(cudaErrorInvalidDevice);
    }
    return require_space(pointer, bytes, Space::Managed);
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, cudaMemLocation location,
                                 unsigned, cudaStream_t stream) {
    int device = location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId;
    return cudaMemPrefetchAsync(pointer, bytes, device, stream);
}

cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise, int) {
    return require_space(pointer, bytes, Space::Managed);
}

cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise, cudaMemLocation) {
    return require_space(pointer, bytes, Space::Managed);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t, void *pointer, size_t bytes, unsigned) {
    return require_space(pointer, bytes, Space::Managed);
}

bool cudasim::register_variable(const volatile void *address, size_t bytes, Space space,
                                const char *name, Place declared) {
    // A kernel's own static variable matters to the checks alone, and those run on one host thread.
    if (running != nullptr && !cudasim_is_instrumented()) {
        return false;
    }
    auto lock = enter_runtime();
    Region &region = adopt_region((uintptr_t)address, bytes, space);
    region.name = name;
    region.declared = declared;
    return true;
}
