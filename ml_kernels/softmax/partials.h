// For long_rows: how the blocks of a row tell each other their maxima and sums.
#pragma once

#include "rows.h"

#include <cuda/atomic>

// The sum of exp(score - max), over some scores.
typedef struct {
    float max, sum;
} Partial;

static __device__ __forceinline__ Partial combine(Partial a, Partial b) {
    float new_max = fmaxf(a.max, b.max);
    return {new_max, a.sum * __expf(a.max - new_max) + b.sum * __expf(b.max - new_max)};
}

static __device__ __forceinline__ Partial block_combine(Partial mine) {
    float block_max = block_reduce(MAXIMUM, mine.max);
    return {block_max, block_reduce(SUM, mine.sum * __expf(mine.max - block_max))};
}

// A float, and in the upper half the number of the round that it is from. They share a word, so
// they arrive together, and a reader can tell a new value from an old one with no fence.
typedef unsigned long long Message;
typedef cuda::atomic_ref<Message, cuda::thread_scope_device> AtomicMessage;

// Each has a line of the cache to itself, as scan's statuses do, to avoid false sharing.
typedef struct __align__(128) {
    Message max, sum;
}
Mailbox;

// One for each block. Odd and even rounds have their own, so that a fast block does not overwrite
// what a slow one has yet to read. There is one such array, so two softmaxes must not run at once.
enum { MAX_BLOCKS = 2048 };
static __device__ Mailbox mailboxes[2][MAX_BLOCKS];

static __device__ __forceinline__ void publish(Message *place, float value, unsigned round) {
    Message message = (Message)round << 32 | __float_as_uint(value);
    AtomicMessage(*place).store(message, cuda::memory_order_relaxed);
}

static __device__ __forceinline__ Partial wait_for(Mailbox *mailbox, unsigned round) {
    Message max, sum;
    do {
        max = AtomicMessage(mailbox->max).load(cuda::memory_order_relaxed);
        sum = AtomicMessage(mailbox->sum).load(cuda::memory_order_relaxed);
    } while (max >> 32 != round || sum >> 32 != round);
    return {__uint_as_float((unsigned)max), __uint_as_float((unsigned)sum)};
}

// Every thread of a row's blocks calls this, and gets the result for the whole row.
static __device__ __forceinline__ Partial row_combine(Partial mine, unsigned round) {
    Mailbox *of_row = &mailboxes[round % 2][blockIdx.y * gridDim.x];
    Partial part = block_combine(mine);
    if (threadIdx.x == 0) {
        publish(&of_row[blockIdx.x].max, part.max, round);
        publish(&of_row[blockIdx.x].sum, part.sum, round);
    }
    Partial some = {LOWEST, 0};
    for (unsigned i = threadIdx.x; i < gridDim.x; i += THREADS) {
        some = combine(some, wait_for(&of_row[i], round));
    }
    return block_combine(some);
}
