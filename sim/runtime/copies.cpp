// The API that copies and fills. A bad call fails as it would on a GPU, and is also explained.
#include "errors.h"
#include "findings.h"
#include "observer.h"
#include "regions.h"
#include "streams.h"
#include "text.h"

#include <cstring>

using namespace cudasim;

namespace {

enum class Side { Host, Device, Either };

// Rows of bytes. An ordinary copy is one row.
struct Area {
    const void *start;
    size_t pitch, row_bytes, rows;

    size_t extent() const {
        return (rows - 1) * pitch + row_bytes;
    }
    char *row(size_t index) const {
        return (char *)start + index * pitch;
    }
};

bool refuse(const char *kind, const char *headline, const std::string &detail, const char *fix) {
    report({kind, headline, place_of(take_trace()), {detail}, fix}, cudasim_settings.sanitize);
    return false;
}

bool check_area(const Area &area, Side side, const char *role) {
    const char *direction = "copy with the wrong direction";
    const char *direction_fix =
        "the destination comes first, and the kind reads SourceToDestination.";
    const Region *region = find_region(area.start);
    if (area.start == nullptr) {
        return refuse("bad_copy", "copy with a null pointer", format("The %s is NULL.", role),
                      "allocate it first, and check that the allocation worked.");
    }
    if (region == nullptr) {
        return side != Side::Device ||
               refuse("bad_copy", direction,
                      format("The %s should be on the device, but is a host pointer.", role),
                      direction_fix);
    }
    if (region->is_freed) {
        return refuse("after_free", "use after cudaFree",
                      format("The %s is %s, freed at %s.", role, describe(*region).c_str(),
                             describe(place_of(region->freed)).c_str()),
                      "free memory after its last use.");
    }
    if (side == Side::Host &&
        (region->space == Space::Global || region->space == Space::Constant)) {
        return refuse(
            "bad_copy", direction,
            format("The %s should be on the host, but is %s.", role, describe(*region).c_str()),
            direction_fix);
    }
    return region->holds((uintptr_t)area.start, area.extent()) ||
           refuse("bad_copy", "copy with the wrong size, out of bounds",
                  format("The %s is %zu bytes at byte %td of %s.", role, area.extent(),
                         (ptrdiff_t)((uintptr_t)area.start - region->start),
                         describe(*region).c_str()),
                  "sizes are in bytes: the count times sizeof(element), as in the allocation.");
}

Side side_of(cudaMemcpyKind kind, cudaMemcpyKind also_on_device) {
    if (kind == cudaMemcpyDefault) {
        return Side::Either;
    }
    return kind == cudaMemcpyDeviceToDevice || kind == also_on_device ? Side::Device : Side::Host;
}

cudaError_t copy(Area to, Area from, cudaMemcpyKind kind, cudaStream_t stream) {
    auto lock = enter_runtime();
    if ((unsigned)kind > cudaMemcpyDefault) {
        return result(cudaErrorInvalidMemcpyDirection);
    }
    if (to.row_bytes > to.pitch || from.row_bytes > from.pitch) {
        return result(cudaErrorInvalidPitchValue);
    }
    if (to.row_bytes == 0 || to.rows == 0) {
        return result(cudaSuccess);
    }
    if (!check_area(to, side_of(kind, cudaMemcpyHostToDevice), "destination") ||
        !check_area(from, side_of(kind, cudaMemcpyDeviceToHost), "source")) {
        return result(cudaErrorInvalidValue);
    }
    return enqueue(stream, [=] {
        DeviceAccess access;
        for (size_t row = 0; row < to.rows; row++) {
            observer::host_copies(to.row(row), from.row(row), to.row_bytes);
            memmove(to.row(row), from.row(row), to.row_bytes);
        }
    });
}

cudaError_t fill(Area to, int value, cudaStream_t stream) {
    auto lock = enter_runtime();
    if (to.row_bytes == 0 || to.rows == 0) {
        return result(cudaSuccess);
    }
    if (to.row_bytes > to.pitch || !check_area(to, Side::Device, "destination")) {
        return result(cudaErrorInvalidValue);
    }
    return enqueue(stream, [=] {
        DeviceAccess access;
        for (size_t row = 0; row < to.rows; row++) {
            observer::host_copies(to.row(row), nullptr, to.row_bytes);
            memset(to.row(row), value, to.row_bytes);
        }
    });
}

} // namespace

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
    return cudaMemcpyAsync(to, from, bytes, kind, nullptr);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return cudaMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, stream);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
    return cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, row_bytes, rows, kind, nullptr);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t row_bytes, size_t rows, cudaMemcpyKind kind,
                              cudaStream_t stream) {
    return copy({to, to_pitch, row_bytes, rows}, {from, from_pitch, row_bytes, rows}, kind, stream);
}

cudaError_t cudaMemset(void *to, int value, size_t bytes) {
    return cudaMemsetAsync(to, value, bytes, nullptr);
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream) {
    return fill({to, bytes, bytes, 1}, value, stream);
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t row_bytes, size_t rows) {
    return fill({to, pitch, row_bytes, rows}, value, nullptr);
}

cudaError_t cudasim::find_symbol(const volatile void *symbol, void **address, size_t *bytes) {
    auto lock = enter_runtime();
    const Region *region = find_region(const_cast<const void *>(symbol));
    if (region == nullptr || region->name == nullptr || region->start != (uintptr_t)symbol) {
        refuse("bad_copy", "copy with a wrong symbol",
               "The symbol is not a __device__, __constant__ or __managed__ variable.",
               "pass the variable itself, with neither & nor quotes.");
        return result(cudaErrorInvalidSymbol);
    }
    *address = (void *)region->start;
    *bytes = region->bytes;
    return result(cudaSuccess);
}

cudaError_t cudasim::copy_symbol(const volatile void *symbol, bool to_symbol, const void *other,
                                 size_t bytes, size_t offset, cudaMemcpyKind kind,
                                 cudaStream_t stream) {
    void *start = nullptr;
    size_t size = 0;
    cudaError_t error = find_symbol(symbol, &start, &size);
    if (error != cudaSuccess) {
        return error;
    }
    if (offset > size) {
        return result(cudaErrorInvalidValue);
    }
    Area variable = {(char *)start + offset, bytes, bytes, 1};
    Area memory = {other, bytes, bytes, 1};
    return to_symbol ? copy(variable, memory, kind, stream) : copy(memory, variable, kind, stream);
}
