// For warp specialisation: a block of one, two or three consumer warpgroups, and after them one
// more for the producer.
#pragma once

#include "wgmma.h"

// TMA and wgmma take their operands from uniform registers, which a warp's lanes share. The
// compiler keeps a value there only if it knows that all lanes agree on it. It cannot tell that of
// threadIdx.x / 32, but it can of a shuffle's result.
static __device__ __forceinline__ int uniform_warp_index(void) {
    return __shfl_sync(0xffffffffu, threadIdx.x / 32, 0);
}

// For a whole warp. True in just one lane, and unlike with a test of threadIdx.x, the compiler
// knows that.
static __device__ __forceinline__ bool elect_one(void) {
    unsigned is_elected;
    asm volatile("{ .reg .pred elected;"
                 "  elect.sync _|elected, 0xffffffff;"
                 "  selp.u32 %0, 1, 0, elected; }"
                 : "=r"(is_elected));
    return is_elected;
}

// All threads start with an equal share of the SM's 65,536 registers. The producer's warpgroup
// needs few, so it hands most back, and the consumers take them. What they end with must add up:
//
//     consumer warpgroups    each thread starts with    a producer keeps    a consumer gets
//              1                    up to 255                 (no need to move any)
//              2                       168                       40                232
//              3                       128                       32                160
template <int WARPGROUPS>
static __device__ __forceinline__ void give_up_producer_registers(void) {
    if (WARPGROUPS > 1) {
        asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(WARPGROUPS == 2 ? 40 : 32));
    }
}

template <int WARPGROUPS>
static __device__ __forceinline__ void take_consumer_registers(void) {
    if (WARPGROUPS > 1) {
        asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(WARPGROUPS == 2 ? 232 : 160));
    }
}

// Ping-pong: the consumer warpgroups take turns, each through one of the block's 16 named barriers.
// Barrier 0 is __syncthreads(). A group's barrier opens when it and the group before it have both
// come to it, but only one of the two waits there.
//
//     group 0    wait_for_turn ... pass_turn                   wait_for_turn ...
//                                      v                       ^
//     group 1                    wait_for_turn ... pass_turn --+
template <int WARPGROUPS>
static __device__ __forceinline__ void wait_for_turn(void) {
    if (WARPGROUPS > 1) {
        int mine = 1 + threadIdx.x / WARPGROUP;
        asm volatile("bar.sync %0, %1;" ::"r"(mine), "n"(2 * WARPGROUP) : "memory");
    }
}

template <int WARPGROUPS>
static __device__ __forceinline__ void pass_turn(void) {
    if (WARPGROUPS > 1) {
        int next = 1 + (threadIdx.x / WARPGROUP + 1) % WARPGROUPS;
        asm volatile("bar.arrive %0, %1;" ::"r"(next), "n"(2 * WARPGROUP) : "memory");
    }
}

// For every consumer, once. The last group lets group 0 go first.
template <int WARPGROUPS>
static __device__ __forceinline__ void start_turns(void) {
    if (threadIdx.x / WARPGROUP == WARPGROUPS - 1) {
        pass_turn<WARPGROUPS>();
    }
}
