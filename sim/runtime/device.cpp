// The API that describes and manages the device.
#include "device.h"

#include "errors.h"
#include "regions.h"
#include "streams.h"

#include <cuda_runtime.h>

#include <algorithm>
#include <map>

using namespace cudasim;

static cudaDeviceProp properties() {
    cudaDeviceProp device = {"cudasim (CUDA on the CPU)", 8, 0};
    device.totalGlobalMem = device_capacity();
    device.totalConstMem = CONSTANT_BYTES;
    device.memPitch = INT_MAX;
    device.textureAlignment = 512;
    device.sharedMemPerBlock = STATIC_SHARED_BYTES;
    device.sharedMemPerBlockOptin = MOST_SHARED_BYTES;
    device.sharedMemPerMultiprocessor = 164 << 10;
    device.warpSize = WARP_SIZE;
    device.regsPerBlock = device.regsPerMultiprocessor = 65536;
    // Fixed, so that a program which sizes its grid by it gives the same result on any machine.
    device.multiProcessorCount = 4;
    device.maxThreadsPerBlock = device.maxThreadsDim[0] = device.maxThreadsDim[1] = MOST_THREADS;
    device.maxThreadsDim[2] = MOST_THREADS_IN_Z;
    device.maxThreadsPerMultiProcessor = 2048;
    device.maxBlocksPerMultiProcessor = 32;
    device.maxGridSize[0] = MOST_BLOCKS_IN_X;
    device.maxGridSize[1] = device.maxGridSize[2] = MOST_BLOCKS_IN_Y_OR_Z;
    device.clockRate = device.memoryClockRate = 1000000; // kHz: clock64() counts nanoseconds
    device.memoryBusWidth = 64;
    device.l2CacheSize = 1 << 20;
    device.deviceOverlap = device.asyncEngineCount = device.concurrentKernels = 1;
    device.canMapHostMemory = device.unifiedAddressing = 1;
    device.managedMemory = device.concurrentManagedAccess = 1;
    return device;
}

static cudaError_t answer(int *where, int value) {
    if (where == nullptr) {
        return result(cudaErrorInvalidValue);
    }
    *where = value;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
    return device == 0 ? cudaSuccess : result(cudaErrorInvalidDevice);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *device_properties, int device) {
    *device_properties = properties();
    return cudaSetDevice(device);
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
    cudaDeviceProp known = properties();
    const std::map<cudaDeviceAttr, size_t> values = {
        {cudaDevAttrMaxThreadsPerBlock, known.maxThreadsPerBlock},
        {cudaDevAttrMaxBlockDimX, known.maxThreadsDim[0]},
        {cudaDevAttrMaxBlockDimY, known.maxThreadsDim[1]},
        {cudaDevAttrMaxBlockDimZ, known.maxThreadsDim[2]},
        {cudaDevAttrMaxGridDimX, known.maxGridSize[0]},
        {cudaDevAttrMaxGridDimY, known.maxGridSize[1]},
        {cudaDevAttrMaxGridDimZ, known.maxGridSize[2]},
        {cudaDevAttrMaxSharedMemoryPerBlock, known.sharedMemPerBlock},
        {cudaDevAttrTotalConstantMemory, known.totalConstMem},
        {cudaDevAttrWarpSize, known.warpSize},
        {cudaDevAttrMaxRegistersPerBlock, known.regsPerBlock},
        {cudaDevAttrClockRate, known.clockRate},
        {cudaDevAttrMultiProcessorCount, known.multiProcessorCount},
        {cudaDevAttrGpuOverlap, known.deviceOverlap},
        {cudaDevAttrEccEnabled, known.ECCEnabled},
        {cudaDevAttrMaxRegistersPerMultiprocessor, known.regsPerMultiprocessor},
        {cudaDevAttrPageableMemoryAccess, known.pageableMemoryAccess},
        {cudaDevAttrCooperativeLaunch, known.cooperativeLaunch},
        {cudaDevAttrKernelExecTimeout, known.kernelExecTimeoutEnabled},
        {cudaDevAttrIntegrated, known.integrated},
        {cudaDevAttrCanMapHostMemory, known.canMapHostMemory},
        {cudaDevAttrComputeMode, known.computeMode},
        {cudaDevAttrConcurrentKernels, known.concurrentKernels},
        {cudaDevAttrMemoryClockRate, known.memoryClockRate},
        {cudaDevAttrGlobalMemoryBusWidth, known.memoryBusWidth},
        {cudaDevAttrL2CacheSize, known.l2CacheSize},
        {cudaDevAttrMaxThreadsPerMultiProcessor, known.maxThreadsPerMultiProcessor},
        {cudaDevAttrAsyncEngineCount, known.asyncEngineCount},
        {cudaDevAttrUnifiedAddressing, known.unifiedAddressing},
        {cudaDevAttrComputeCapabilityMajor, known.major},
        {cudaDevAttrComputeCapabilityMinor, known.minor},
        {cudaDevAttrMaxSharedMemoryPerMultiprocessor, known.sharedMemPerMultiprocessor},
        {cudaDevAttrManagedMemory, known.managedMemory},
        {cudaDevAttrConcurrentManagedAccess, known.concurrentManagedAccess},
        {cudaDevAttrMaxSharedMemoryPerBlockOptin, known.sharedMemPerBlockOptin},
        {cudaDevAttrMaxBlocksPerMultiprocessor, known.maxBlocksPerMultiProcessor},
    };
    if (device != 0) {
        return result(cudaErrorInvalidDevice);
    }
    auto found = values.find(attribute);
    return found != values.end() ? answer(value, (int)found->second)
                                 : result(cudaErrorInvalidValue);
}

// Registers are not simulated, so only threads and dynamic shared memory limit this.
cudaError_t cudasim::count_resident_blocks(int *blocks, int threads, size_t shared_bytes) {
    if (threads <= 0) {
        return result(cudaErrorInvalidValue);
    }
    if (threads > MOST_THREADS) {
        return answer(blocks, 0);
    }
    cudaDeviceProp device = properties();
    int warps = (threads + WARP_SIZE - 1) / WARP_SIZE;
    int by_threads = device.maxThreadsPerMultiProcessor / WARP_SIZE / warps;
    int by_memory = (int)(device.sharedMemPerMultiprocessor / (shared_bytes + 1024));
    return answer(blocks, std::min({by_threads, by_memory, device.maxBlocksPerMultiProcessor}));
}

cudaError_t cudasim::suggest_block_size(int *blocks, int *threads, size_t shared_bytes,
                                        int most_threads) {
    *threads = most_threads > 0 ? std::min(most_threads, MOST_THREADS) : MOST_THREADS;
    cudaError_t error = count_resident_blocks(blocks, *threads, shared_bytes);
    *blocks *= properties().multiProcessorCount;
    return error;
}

// A GPU's defaults. They are remembered, but nothing is held to them.
static size_t limits[] = {1 << 10, 1 << 20, 8 << 20};

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    auto lock = enter_runtime();
    if ((size_t)limit >= std::size(limits)) {
        return result(cudaErrorInvalidValue);
    }
    limits[limit] = value;
    return result(cudaSuccess);
}

cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit) {
    auto lock = enter_runtime();
    if (value == nullptr || (size_t)limit >= std::size(limits)) {
        return result(cudaErrorInvalidValue);
    }
    *value = limits[limit];
    return result(cudaSuccess);
}

// As on a card with no priorities. Either pointer may be null.
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
    for (int *priority : {least, greatest}) {
        if (priority != nullptr) {
            *priority = 0;
        }
    }
    return result(cudaSuccess);
}

cudaError_t cudaDeviceCanAccessPeer(int *can_access, int device, int peer) {
    return device == 0 && peer == 0 ? answer(can_access, 0) : result(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceSynchronize() {
    return result(refused_by_capture() ? cudaErrorStreamCaptureUnsupported : cudaSuccess);
}

cudaError_t cudaDeviceReset() {
    auto lock = enter_runtime();
    for (Region *region : live_allocations()) {
        release_region(*region);
    }
    set_sticky_error(cudaSuccess);
    cudaGetLastError();
    return cudaSuccess;
}

// clang-format off
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
cudaError_t cudaGetDeviceCount(int *count) { return answer(count, 1); }
cudaError_t cudaGetDevice(int *device) { return answer(device, 0); }
cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *) { return answer(device, 0); }
cudaError_t cudaDriverGetVersion(int *version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int *version) { return answer(version, CUDART_VERSION); }

// These tune a real GPU, and change no result.
cudaError_t cudaSetDeviceFlags(unsigned) { return result(cudaSuccess); }
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) { return result(cudaSuccess); }
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return result(cudaSuccess); }
cudaError_t cudaProfilerStart() { return result(cudaSuccess); }
cudaError_t cudaProfilerStop() { return result(cudaSuccess); }
// clang-format on
