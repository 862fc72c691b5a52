// Pitched memory in three dimensions, as slices of two.
#include "errors.h"

using namespace cudasim;

static char *row_of(cudaPitchedPtr volume, cudaPos corner, size_t slice) {
    size_t row = (corner.z + slice) * volume.ysize + corner.y;
    return (char *)volume.ptr + row * volume.pitch + corner.x;
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *volume, cudaExtent extent) {
    size_t rows = 0;
    if (__builtin_mul_overflow(extent.height, extent.depth, &rows)) {
        return result(cudaErrorMemoryAllocation);
    }
    *volume = {nullptr, 0, extent.width, extent.height};
    return cudaMallocPitch(&volume->ptr, &volume->pitch, extent.width, rows);
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *copy, cudaStream_t stream) {
    cudaError_t error = cudaSuccess;
    for (size_t slice = 0; slice < copy->extent.depth && error == cudaSuccess; slice++) {
        error = cudaMemcpy2DAsync(row_of(copy->dstPtr, copy->dstPos, slice), copy->dstPtr.pitch,
                                  row_of(copy->srcPtr, copy->srcPos, slice), copy->srcPtr.pitch,
                                  copy->extent.width, copy->extent.height, copy->kind, stream);
    }
    return error;
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *copy) {
    return cudaMemcpy3DAsync(copy, nullptr);
}

cudaError_t cudaMemset3D(cudaPitchedPtr volume, int value, cudaExtent extent) {
    cudaError_t error = cudaSuccess;
    for (size_t slice = 0; slice < extent.depth && error == cudaSuccess; slice++) {
        error = cudaMemset2D(row_of(volume, {}, slice), volume.pitch, value, extent.width,
                             extent.height);
    }
    return error;
}
