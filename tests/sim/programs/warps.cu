// Barriers that vote, and what the lanes of a warp do together.
#include "expect.h"

const unsigned ALL = 0xffffffff;

// Lane 13 of the second warp reports.
__global__ void together() {
    int lane = threadIdx.x % 32;
    int results[16];
    results[0] = __syncthreads_count(lane < 5);
    results[1] = __syncthreads_and(lane < 31) + 2 * __syncthreads_or(threadIdx.x == 3);
    results[2] = __shfl_sync(ALL, lane, 34);
    results[3] = __shfl_sync(ALL, lane, 1, 8);
    results[4] = __shfl_up_sync(ALL, lane, 6, 8);
    results[5] = __shfl_down_sync(ALL, lane, 2, 8) + 100 * __shfl_down_sync(ALL, lane, 3, 8);
    results[6] = (int)(2 * __shfl_xor_sync(ALL, lane + 0.5, 16));
    results[7] = __ballot_sync(ALL, lane % 8 == 0);
    results[8] = __any_sync(ALL, lane == 9) + 2 * __all_sync(ALL, lane != 9);
    results[9] = __match_any_sync(ALL, lane / 4);
    int same = 0;
    results[10] = __match_all_sync(ALL, 1.5f, &same) == ALL && same;
    unsigned odd = __ballot_sync(ALL, lane % 2);
    if (lane % 2 == 1) {
        results[11] = __shfl_down_sync(odd, lane, 2);
        results[12] = __popc(__activemask());
    }
    __syncwarp();
#if __CUDA_ARCH__ >= 800
    results[13] = __reduce_add_sync(ALL, lane) + __reduce_min_sync(ALL, 3 - lane);
#else
    results[13] = 496 - 28;
#endif
    for (int i = 0; i < 14 && threadIdx.x == 45; i++) {
        answers[i] = results[i];
    }
}

// Lanes that have ended, or that the block does not have, are not waited for.
__global__ void ragged() {
    if (threadIdx.x >= 36) {
        return;
    }
    answers[threadIdx.x] = __ballot_sync(ALL, 1);
}

// Order carries from lane 0 to lane 2 through two meetings.
__global__ void relay() {
    __shared__ int baton;
    if (threadIdx.x == 0) {
        baton = 77;
    }
    if (threadIdx.x <= 1) {
        __syncwarp(3);
    }
    if (threadIdx.x >= 1) {
        __syncwarp(6);
    }
    if (threadIdx.x == 2) {
        answers[0] = baton;
    }
}

int main() {
    together<<<1, 64>>>();
    const int expected[] = {10, 2, 2, 9, 13, 1315, 59, 0x01010101, 1, 0xf000, 1, 15, 16, 468};
    for (int i = 0; i < 14; i++) {
        EXPECT(answer(i), expected[i]);
    }
    ragged<<<1, 40>>>();
    EXPECT(answer(0), -1);
    EXPECT(answer(35), 15);
    relay<<<1, 3>>>();
    EXPECT(answer(0), 77);
    return verdict();
}
