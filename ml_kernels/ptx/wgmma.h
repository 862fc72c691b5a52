// wgmma, Hopper's matrix product. A warpgroup, which is four warps, starts one together, and it
// runs asynchronously, while they do something else:
//
//     wgmma_fence();  wgmma_ss(...);  wgmma_ss(...);  wgmma_commit();  ... wgmma_wait<0>(sums);
//
// The suffix says where the operands are: _ss has both in shared memory, and _rs has the first in
// registers. Each is 64 rows of `a` by up to 256 columns, and takes 16 steps along k. A warp gets
// 16 rows of the sums, in the 8 x 8 matrices that warp_mma.h draws:
//
//                              columns 0-7       columns 8-15
//     warp 0    rows 0-7       sums[0] [1]       sums[4] [5]       ...
//               rows 8-15      sums[2] [3]       sums[6] [7]
//     warp 1    rows 16-23     sums[0] [1]       sums[4] [5]
//      ...
#pragma once

#include "warp_mma.h"

#include <stdint.h>

enum { WARPGROUP = 128, WARPGROUP_ROWS = 64, WARP_ROWS = 16, K_STEP = 16 };

// Tells wgmma where in shared memory a matrix is. Addresses and distances are in chunks.
//
//     bits 0-13     bits 16-29                bits 32-45             bits 62-63
//     its corner    to the next 64 columns    to the next 8 rows     1: swizzled as in panel.h
typedef uint64_t Descriptor;

// `row` is a multiple of 8. A matrix of more than 128 rows goes on in the next panel. So does
// one of more than 64 columns, for wgmma_rs().
static __device__ __forceinline__ Descriptor matrix_descriptor(const Panel *panel, int row,
                                                               int column) {
    unsigned start = shared_address(panel) % (1 << 18) / sizeof(int4);
    Descriptor corner = start + row * CHUNKS_IN_ROW + column / HALVES_IN_CHUNK;
    Descriptor next_columns = PANEL_ROWS * CHUNKS_IN_ROW;
    Descriptor next_rows = 8 * CHUNKS_IN_ROW;
    return corner | next_columns << 16 | next_rows << 32 | 1ULL << 62;
}

// Before a group of wgmmas, so that they see what the warps have put in their registers.
static __device__ __forceinline__ void wgmma_fence(void) {
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

// Makes a group of the wgmmas that have been started since the last commit.
static __device__ __forceinline__ void wgmma_commit(void) {
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

// Waits for all but the last PENDING groups that were committed.
template <int PENDING>
static __device__ __forceinline__ void wgmma_wait(void) {
    asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(PENDING) : "memory");
}

// The same, before reading these sums. The compiler takes them to be ready as soon as their wgmma
// has started, so an empty instruction claims to change each of them here.
template <int PENDING, int COUNT>
static __device__ __forceinline__ void wgmma_wait(float (&sums)[COUNT]) {
    wgmma_wait<PENDING>();
#pragma unroll
    for (int i = 0; i < COUNT; i++) {
        asm volatile("" : "+f"(sums[i])::"memory");
    }
}

// The instruction names every register, so each size needs a function of its own. They share a
// name, and C++ picks one by the array's length, which `float (&sums)[64]` makes part of the type.
//
// After the matrices come: whether to add, the signs of `a` and of `b`, and for each matrix that is
// in shared memory, whether to transpose it.
#define SIXTEEN_SUMS(i)                                                                            \
    "+f"(sums[i + 0]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3]), "+f"(sums[i + 4]), \
        "+f"(sums[i + 5]), "+f"(sums[i + 6]), "+f"(sums[i + 7]), "+f"(sums[i + 8]),                \
        "+f"(sums[i + 9]), "+f"(sums[i + 10]), "+f"(sums[i + 11]), "+f"(sums[i + 12]),             \
        "+f"(sums[i + 13]), "+f"(sums[i + 14]), "+f"(sums[i + 15])

// The dot products of 64 rows of `a` with 256 rows of `b`, both in shared memory. They are added to
// the sums if `accumulate` is true, and otherwise replace them.
static __device__ __forceinline__ void wgmma_ss(float (&sums)[128], Descriptor a, Descriptor b,
                                                bool accumulate) {
    asm volatile("{ .reg .pred adds; setp.ne.b32 adds, %130, 0;"
                 "wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16 "
                 "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, "
                 "%18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, "
                 "%34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, "
                 "%50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, %65, "
                 "%66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, "
                 "%82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, "
                 "%98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, "
                 "%111, %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, "
                 "%124, %125, %126, %127}, "
                 "%128, %129, adds, 1, 1, 0, 0; }"
                 : SIXTEEN_SUMS(0), SIXTEEN_SUMS(16), SIXTEEN_SUMS(32), SIXTEEN_SUMS(48),
                   SIXTEEN_SUMS(64), SIXTEEN_SUMS(80), SIXTEEN_SUMS(96), SIXTEEN_SUMS(112)
                 : "l"(a), "l"(b), "r"((int)accumulate));
}

// The same with 192 rows of `b`.
static __device__ __forceinline__ void wgmma_ss(float (&sums)[96], Descriptor a, Descriptor b,
                                                bool accumulate) {
    asm volatile("{ .reg .pred adds; setp.ne.b32 adds, %98, 0;"
                 "wgmma.mma_async.sync.aligned.m64n192k16.f32.f16.f16 "
                 "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, "
                 "%18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, "
                 "%34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, "
                 "%50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, %65, "
                 "%66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, "
                 "%82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95}, "
                 "%96, %97, adds, 1, 1, 0, 0; }"
                 : SIXTEEN_SUMS(0), SIXTEEN_SUMS(16), SIXTEEN_SUMS(32), SIXTEEN_SUMS(48),
                   SIXTEEN_SUMS(64), SIXTEEN_SUMS(80)
                 : "l"(a), "l"(b), "r"((int)accumulate));
}

// The same with 160.
static __device__ __forceinline__ void wgmma_ss(float (&sums)[80], Descriptor a, Descriptor b,
                                                bool accumulate) {
    asm volatile("{ .reg .pred adds; setp.ne.b32 adds, %82, 0;"
                 "wgmma.mma_async.sync.aligned.m64n160k16.f32.f16.f16 "
                 "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, "
                 "%18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, "
                 "%34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, "
                 "%50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, %65, "
                 "%66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79}, "
                 "%80, %81, adds, 1, 1, 0, 0; }"
                 : SIXTEEN_SUMS(0), SIXTEEN_SUMS(16), SIXTEEN_SUMS(32), SIXTEEN_SUMS(48),
                   SIXTEEN_SUMS(64)
                 : "l"(a), "l"(b), "r"((int)accumulate));
}

// The same with 128.
static __device__ __forceinline__ void wgmma_ss(float (&sums)[64], Descriptor a, Descriptor b,
                                                bool accumulate) {
    asm volatile("{ .reg .pred adds; setp.ne.b32 adds, %66, 0;"
                 "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 "
                 "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, "
                 "%18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, "
                 "%34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, "
                 "%50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63}, "
                 "%64, %65, adds, 1, 1, 0, 0; }"
                 : SIXTEEN_SUMS(0), SIXTEEN_SUMS(16), SIXTEEN_SUMS(32), SIXTEEN_SUMS(48)
                 : "l"(a), "l"(b), "r"((int)accumulate));
}

// The same with 64.
static __device__ __forceinline__ void wgmma_ss(float (&sums)[32], Descriptor a, Descriptor b,
                                                bool accumulate) {
    asm volatile("{ .reg .pred adds; setp.ne.b32 adds, %34, 0;"
                 "wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 "
                 "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, "
                 "%18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31}, "
                 "%32, %33, adds, 1, 1, 0, 0; }"
                 : SIXTEEN_SUMS(0), SIXTEEN_SUMS(16)
                 : "l"(a), "l"(b), "r"((int)accumulate));
}

// The same with 32.
static __device__ __forceinline__ void wgmma_ss(float (&sums)[16], Descriptor a, Descriptor b,
                                                bool accumulate) {
    asm volatile("{ .reg .pred adds; setp.ne.b32 adds, %18, 0;"
                 "wgmma.mma_async.sync.aligned.m64n32k16.f32.f16.f16 "
                 "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15}, "
                 "%16, %17, adds, 1, 1, 0, 0; }"
                 : SIXTEEN_SUMS(0)
                 : "l"(a), "l"(b), "r"((int)accumulate));
}

// Adds the dot products with 128 columns of `b`. Each warp has its 16 rows of `a` in registers.
//
// Give it only fragments that were made in the same iteration of the loop. CUDA 13.0's assembler
// may reuse the registers of one that was made before the loop, though the next iteration needs it.
static __device__ __forceinline__ void wgmma_rs(float (&sums)[64], Fragment a, Descriptor b) {
    asm volatile("wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 "
                 "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, "
                 "%18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, "
                 "%34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, "
                 "%50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63}, "
                 "{%64, %65, %66, %67}, %68, 1, 1, 1, 1;"
                 : SIXTEEN_SUMS(0), SIXTEEN_SUMS(16), SIXTEEN_SUMS(32), SIXTEEN_SUMS(48)
                 : "r"(a.pairs[0]), "r"(a.pairs[1]), "r"(a.pairs[2]), "r"(a.pairs[3]), "l"(b));
}

// The same with 64 columns.
static __device__ __forceinline__ void wgmma_rs(float (&sums)[32], Fragment a, Descriptor b) {
    asm volatile("wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 "
                 "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, "
                 "%18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31}, "
                 "{%32, %33, %34, %35}, %36, 1, 1, 1, 1;"
                 : SIXTEEN_SUMS(0), SIXTEEN_SUMS(16)
                 : "r"(a.pairs[0]), "r"(a.pairs[1]), "r"(a.pairs[2]), "r"(a.pairs[3]), "l"(b));
}
