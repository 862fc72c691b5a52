// TMA, Hopper's tensor memory accelerator. One thread names a box in an array, and the hardware
// copies it, swizzles it as panel.h shows, and checks the array's bounds.
//
//                 column
//          +--------+-------------+
//          |        |             |        A box is 128 bytes wide.
//      row +------- +-------------+--+     Outside the array, a load
//          |        |  the box    |00|     gives zeros, and a store
//          +--------+-------------+00|     does nothing.
//                   +0000000000000000+
#pragma once

#include "pipeline.h"

#include "common/cli/fail.h"
#include "common/cuda_check.h"

#include <cuda.h>

// A program that linked to the driver's library could not start without a GPU.
static inline void *driver_function(const char *name) {
    void *function = NULL;
#if CUDART_VERSION >= 12050
    CUDA_CHECK(cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableDefault));
#else
    CUDA_CHECK(cudaGetDriverEntryPoint(name, &function, cudaEnableDefault));
#endif
    return function;
}

// On the host: describes an array of [layers][rows][columns] to the hardware. A kernel takes the
// result as a `const __grid_constant__` parameter.
template <typename Element>
static CUtensorMap tensor_map(const Element *array, size_t layers, size_t rows, size_t columns,
                              unsigned box_rows) {
    static auto encode =
        (decltype(&cuTensorMapEncodeTiled))driver_function("cuTensorMapEncodeTiled");
    CUtensorMapDataType type =
        sizeof(Element) == 2 ? CU_TENSOR_MAP_DATA_TYPE_FLOAT16 : CU_TENSOR_MAP_DATA_TYPE_FLOAT32;
    const cuuint64_t sizes[] = {columns, rows, layers};
    const cuuint64_t strides[] = {columns * sizeof(Element), rows * columns * sizeof(Element)};
    const cuuint32_t box[] = {128 / sizeof(Element), box_rows, 1};
    const cuuint32_t steps[] = {1, 1, 1};

    CUtensorMap map;
    CUresult status = encode(&map, type, 3, (void *)array, sizes, strides, box, steps,
                             CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
                             CU_TENSOR_MAP_L2_PROMOTION_L2_256B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    if (status != CUDA_SUCCESS) {
        fail_machine("cuTensorMapEncodeTiled failed with error %d", (int)status);
    }
    return map;
}

// TMA reads a tensor map from memory. This starts that read ahead of the first copy.
static __device__ __forceinline__ void prefetch_tensor_map(const CUtensorMap *map) {
    asm volatile("prefetch.tensormap [%0];" ::"l"(map) : "memory");
}

// Where a box starts.
typedef struct {
    int layer, row, column;
} Coordinates;

// Starts a copy into shared memory, and has the barrier `full` count its bytes.
static __device__ __forceinline__ void tma_load(Panel *panel, const CUtensorMap *map,
                                                Coordinates from, Mbarrier *full) {
    asm volatile("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%0], [%1, {%2, %3, %4}], [%5];" ::"r"(shared_address(panel)),
                 "l"(map), "r"(from.column), "r"(from.row), "r"(from.layer),
                 "r"(shared_address(full))
                 : "memory");
}

// The same, and tells the L2 cache to evict these bytes first, since they will not be needed again.
static __device__ __forceinline__ void tma_load_streaming(Panel *panel, const CUtensorMap *map,
                                                          Coordinates from, Mbarrier *full) {
    asm volatile(
        "{ .reg .b64 policy;"
        "  createpolicy.fractional.L2::evict_first.b64 policy, 1.0;"
        "  cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes"
        ".L2::cache_hint [%0], [%1, {%2, %3, %4}], [%5], policy; }" ::"r"(shared_address(panel)),
        "l"(map), "r"(from.column), "r"(from.row), "r"(from.layer), "r"(shared_address(full))
        : "memory");
}

// As tma_load(), to the same panel and barrier in every block of the cluster, from one read.
static __device__ __forceinline__ void tma_multicast(Panel *panel, const CUtensorMap *map,
                                                     Coordinates from, Mbarrier *full, int blocks) {
    unsigned short receivers = (1 << blocks) - 1;
    asm volatile(
        "cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes"
        ".multicast::cluster [%0], [%1, {%2, %3, %4}], [%5], %6;" ::"r"(shared_address(panel)),
        "l"(map), "r"(from.column), "r"(from.row), "r"(from.layer), "r"(shared_address(full)),
        "h"(receivers)
        : "memory");
}

// TMA reaches shared memory by a path of its own, which PTX calls the async proxy. It sees what a
// thread has written there only after this fence.
static __device__ __forceinline__ void fence_proxy_async(void) {
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

// Starts a copy out of shared memory. It tells the L2 cache to evict these bytes first, since
// the kernel will not read them again.
static __device__ __forceinline__ void tma_store(const CUtensorMap *map, Coordinates to,
                                                 const void *first_row) {
    asm volatile("{ .reg .b64 policy;"
                 "  createpolicy.fractional.L2::evict_first.b64 policy, 1.0;"
                 "  cp.async.bulk.tensor.3d.global.shared::cta.bulk_group.L2::cache_hint"
                 "      [%0, {%1, %2, %3}], [%4], policy;"
                 "  cp.async.bulk.commit_group; }" ::"l"(map),
                 "r"(to.column), "r"(to.row), "r"(to.layer), "r"(shared_address(first_row))
                 : "memory");
}

// Waits until all but the last PENDING of this thread's stores have read their shared memory.
template <int PENDING>
static __device__ __forceinline__ void tma_wait_for_stores(void) {
    asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(PENDING) : "memory");
}
