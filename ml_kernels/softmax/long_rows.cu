// Part of by_shape: several blocks to a row, which stays in their registers.
//
// Each block finds the maximum and the sum of its own part, and publishes them (partials.h). It
// waits for those of its row's other blocks, combines them as the online softmax does, and writes
// its part. Rows do not wait for each other, so while some blocks wait, others load or store.
#include "partials.h"

#include "common/cuda_check.h"
#include "common/device/device.h"

// Loads a thread's scores from column `first` on, and leaves exp(score - max) in `values`.
// __ldcs and __stcs are a load and a store that tell the cache to evict their bytes first, which
// keeps room for what has been prefetched.
template <int PER_THREAD>
static __device__ __forceinline__ Partial load_exponentials(float values[PER_THREAD],
                                                            const float *row, int first,
                                                            int columns) {
    Partial mine = {LOWEST, 0};
#pragma unroll
    for (int k = 0; k < PER_THREAD; k++) {
        int column = first + k * THREADS;
        values[k] = is_in_row(column, columns) ? __ldcs(&row[column]) : -INFINITY;
        mine.max = fmaxf(mine.max, values[k]);
    }
#pragma unroll
    for (int k = 0; k < PER_THREAD; k++) {
        values[k] = __expf(values[k] - mine.max);
        mine.sum += values[k];
    }
    return mine;
}

// `own_max` is what was subtracted to make the values.
template <int PER_THREAD>
static __device__ __forceinline__ void store_scaled(const float values[PER_THREAD], float own_max,
                                                    Partial whole, float *row, int first,
                                                    int columns) {
    float scale = __expf(own_max - whole.max) * one_over(whole.sum);
#pragma unroll
    for (int k = 0; k < PER_THREAD; k++) {
        if (is_in_row(first + k * THREADS, columns)) {
            __stcs(&row[first + k * THREADS], values[k] * scale);
        }
    }
}

// Starts this block's part of a row on its way to the L2 cache, a line for each thread. CUDA C has
// no function for that, so it is an instruction in PTX, which the next lesson explains.
template <int PER_THREAD>
static __device__ __forceinline__ void prefetch(const float *row, int columns) {
    int in_part = threadIdx.x * WARP;
    int column = blockIdx.x * THREADS * PER_THREAD + in_part;
    if (in_part < THREADS * PER_THREAD && column < columns) {
        asm volatile("prefetch.global.L2 [%0];" ::"l"(row + column));
    }
}

// In each round, the grid takes as many rows as it is high.
template <int PER_THREAD>
static __global__ void __launch_bounds__(THREADS, 4)
    long_rows(const float *in, float *out, Shape shape, unsigned round) {
    const int columns = shape.columns, stride = gridDim.x * THREADS * PER_THREAD;
    for (int row = blockIdx.y; row < shape.rows; row += gridDim.y, round++) {
        size_t start = (size_t)row * columns;
        // As in on_chip, a warp starts where a line of 128 bytes does.
        int first = (int)(blockIdx.x * THREADS * PER_THREAD + threadIdx.x) - (int)(start % WARP);

        // Only a row that is too long for the whole grid has a rest. That is loaded twice.
        float values[PER_THREAD];
        Partial rest = {LOWEST, 0};
        for (int next = first + stride; next < columns; next += stride) {
            rest = combine(rest, load_exponentials<PER_THREAD>(values, in + start, next, columns));
        }
        Partial kept = load_exponentials<PER_THREAD>(values, in + start, first, columns);
        if (row + (int)gridDim.y < shape.rows) {
            prefetch<PER_THREAD>(in + start + (size_t)gridDim.y * columns, columns);
        }
        Partial whole = row_combine(combine(kept, rest), round);
        store_scaled<PER_THREAD>(values, kept.max, whole, out + start, first, columns);
        for (int next = first + stride; next < columns; next += stride) {
            Partial again = load_exponentials<PER_THREAD>(values, in + start, next, columns);
            store_scaled<PER_THREAD>(values, again.max, whole, out + start, next, columns);
        }
    }
}

static int divide_up(int count, int size) {
    return (count + size - 1) / size;
}

// Blocks can wait for each other only if the card holds them all at once.
template <int PER_THREAD>
static dim3 grid_for(Shape shape) {
    int per_sm;
    CUDA_CHECK(
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_sm, long_rows<PER_THREAD>, THREADS, 0));
    int blocks = min(per_sm * device.multiprocessors, MAX_BLOCKS);
    int parts = min(blocks, divide_up(shape.columns + WARP - 1, THREADS * PER_THREAD));
    int rounds = divide_up(shape.rows, blocks / parts);
    return dim3(parts, divide_up(shape.rows, rounds));
}

// Rounds are numbered on from one launch to the next, so the mailboxes never need to be cleared.
// That rules out a CUDA graph, which would repeat the numbers.
static unsigned next_round = 1;

// A cooperative launch is refused unless all its blocks can run at once.
template <int PER_THREAD>
static void launch(const float *in, float *out, Shape shape, dim3 grid) {
    void *arguments[] = {&in, &out, &shape, &next_round};
    CUDA_CHECK(cudaLaunchCooperativeKernel(long_rows<PER_THREAD>, grid, THREADS, arguments));
    next_round += divide_up(shape.rows, (int)grid.y);
}

// A small matrix is best spread thinly, over many blocks. A large one is best done in few rounds.
void launch_long_rows(const float *in, float *out, Shape shape) {
    dim3 thin = grid_for<16>(shape);
    if ((int)thin.y == shape.rows && (int)thin.x * THREADS * 16 >= shape.columns) {
        launch<16>(in, out, shape, thin);
    } else {
        launch<32>(in, out, shape, grid_for<32>(shape));
    }
}
