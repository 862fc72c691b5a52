// As in matmul's last rung, there are several tiles (any_tiles.h), and k may be split. This
// estimates the time of each plan, and of the persistent rung, and runs the fastest.
//
// Limit: small tiles wait for the L2 cache, and the last wave of large ones may be far from full.
#include "any_tiles.h"

#include "common/cli/lesson.h"
#include "common/device/device.h"

#include <math.h>

typedef void Function(FittedParams params);

typedef struct {
    Function *streaming, *looping;
    int rows, columns, shared_bytes;
} Kernel;

template <int ROWS, int COLUMNS>
static Kernel kernel_of(void) {
    return {streaming<ROWS, COLUMNS>, looping<ROWS, COLUMNS>, ROWS, COLUMNS,
            sizeof(FittedStorage<ROWS, COLUMNS>)};
}

static const Kernel kernels[] = {
    kernel_of<64, 32>(),   kernel_of<64, 64>(),   kernel_of<64, 128>(),  kernel_of<64, 192>(),
    kernel_of<128, 128>(), kernel_of<128, 160>(), kernel_of<128, 192>(), kernel_of<128, 256>(),
};

typedef struct {
    const Kernel *kernel; // or NULL for the persistent rung
    int splits;
    double cycles;
} Plan;

// What the card does in a clock cycle, for each SM that it has. All the figures but the first were
// fitted to timings on an H100.
enum { MULTIPLY_ADDS = 2048, BYTES_LOADED = 50, BYTES_STORED = 32, PARTIAL_BYTES = 4 };
enum { LOOP_CYCLES = 200 };   // for the instructions of a slice, however small it is
enum { START_CYCLES = 4096 }; // of a second kernel, or of the persistent rung's clusters

// Products, loads and the loop overlap, so the slowest sets the pace. The L2 cache serves all SMs,
// so the fewer are busy, the faster each can load.
static double slice_cycles(int rows, int columns, int blocks) {
    double busy = fmin(1, (double)blocks / device.multiprocessors);
    double products = (double)rows * columns * PANEL_COLUMNS / MULTIPLY_ADDS;
    double loads = busy * (rows + columns) * PANEL_COLUMNS * sizeof(half) / BYTES_LOADED;
    return fmax(fmax(products, loads), LOOP_CYCLES);
}

static double epilogue_cycles(int rows, int columns) {
    return (double)rows * columns * sizeof(float) / BYTES_STORED;
}

static int tile_count(const Kernel *kernel, Shape padded) {
    return padded.m / kernel->rows * divide_up(padded.n, kernel->columns);
}

// The stages fill an SM's shared memory, so a wave has one block for each SM.
static double estimated_cycles(const Kernel *kernel, Shape padded, int splits) {
    int blocks = tile_count(kernel, padded) * splits;
    int waves = divide_up(blocks, device.multiprocessors);
    int slices = divide_up(padded.k / PANEL_COLUMNS, splits);
    double cycles = waves * (slices * slice_cycles(kernel->rows, kernel->columns, blocks) +
                             epilogue_cycles(kernel->rows, kernel->columns));
    if (splits > 1) {
        double bytes = (double)splits * padded.m * padded.n * sizeof(float);
        cycles += START_CYCLES + bytes / PARTIAL_BYTES / device.multiprocessors;
    }
    return cycles;
}

// Its tiles come in pairs. It hides every epilogue but the last.
static double persistent_cycles(Shape padded) {
    int tiles = 2 * divide_up(padded.m, 2 * TILE) * divide_up(padded.n, TILE_COLUMNS);
    int slices = divide_up(tiles, device.multiprocessors) * (padded.k / PANEL_COLUMNS);
    return START_CYCLES + slices * slice_cycles(TILE, TILE_COLUMNS, tiles) +
           epilogue_cycles(TILE, TILE_COLUMNS);
}

// Splits are tried only as far as they fill one wave. Of equal plans, the later is taken.
static Plan choose_plan(Shape padded) {
    Plan best = {NULL, 1, persistent_cycles(padded)};
    int limit = min(padded.k / PANEL_COLUMNS, max_splits((size_t)padded.m * padded.n));
    for (const Kernel *kernel = kernels; kernel < kernels + COUNT_OF(kernels); kernel++) {
        int to_fill = max(1, device.multiprocessors / tile_count(kernel, padded));
        for (int splits = 1; splits <= min(limit, to_fill); splits++) {
            double cycles = estimated_cycles(kernel, padded, splits);
            if (cycles <= best.cycles) {
                best = {kernel, splits, cycles};
            }
        }
    }
    return best;
}

// A programmatic dependent launch. This kernel's blocks may start while the product still runs,
// which hides much of the time that a launch takes. They wait here until it has ended.
static __global__ void add_when_ready(float *c, unsigned count, unsigned splits) {
    cudaGridDependencySynchronize();
    add_partials(c, count, splits);
}

static void launch_add_when_ready(float *c, unsigned count, int splits) {
    cudaLaunchAttribute may_start_early = {cudaLaunchAttributeProgrammaticStreamSerialization};
    may_start_early.val.programmaticStreamSerializationAllowed = true;
    cudaLaunchConfig_t config = {adding_blocks(count, splits), adding_threads(splits)};
    config.attrs = &may_start_early;
    config.numAttrs = 1;
    CUDA_CHECK(cudaLaunchKernelEx(&config, add_when_ready, c, count, splits));
}

// Over a long product, blocks drift apart. A late one would then find that its slice has been
// evicted, unless the product is so thin that hardly any blocks share the larger matrix.
static bool should_stream(const Kernel *kernel, Shape padded) {
    bool is_one_wave = tile_count(kernel, padded) <= device.multiprocessors;
    bool is_short = (size_t)(padded.m + padded.n) * padded.k * sizeof(half) <= device.l2_bytes;
    bool is_thin = min(padded.m, padded.n) == TILE;
    return is_one_wave && (is_short || is_thin);
}

static void launch(Function *function, dim3 blocks, const Kernel *kernel, FittedParams params) {
    CUDA_CHECK(cudaFuncSetAttribute(function, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    kernel->shared_bytes));
    function<<<blocks, threads_for(kernel->rows), kernel->shared_bytes>>>(params);
    CUDA_CHECK(cudaGetLastError());
}

// `out` has room for a product for each split.
static void launch_product(const half *a, const half *b, float *out, Shape padded, Plan plan) {
    const Kernel *kernel = plan.kernel;
    // Blocks take the tiles down each column in turn. In a tall product, every wave would then read
    // all of `a` again, so there they go along the rows.
    bool is_tall = padded.m > 1.5 * padded.n;
    unsigned tiles = tile_count(kernel, padded);
    unsigned in_line = is_tall ? divide_up(padded.n, kernel->columns) : padded.m / kernel->rows;
    FittedParams params = {tensor_map(a, 1, padded.m, padded.k, kernel->rows),
                           tensor_map(b, 1, padded.n, padded.k, kernel->columns),
                           tensor_map(out, plan.splits, padded.m, padded.n, WARP_ROWS),
                           padded.k / PANEL_COLUMNS,
                           tiles,
                           in_line,
                           is_tall};
    if (should_stream(kernel, padded)) {
        dim3 blocks(in_line, tiles / in_line, plan.splits);
        launch(kernel->streaming, blocks, kernel, params);
    } else {
        dim3 blocks(min((int)tiles, device.multiprocessors), 1, plan.splits);
        launch(kernel->looping, blocks, kernel, params);
    }
}

void launch_by_shape(const half *a, const half *b, float *c, Shape padded) {
    Plan plan = choose_plan(padded);
    if (plan.kernel == NULL) {
        launch_persistent(a, b, c, padded);
    } else if (plan.splits == 1) {
        launch_product(a, b, c, padded, plan);
    } else {
        float *partials;
        CUDA_CHECK(cudaGetSymbolAddress((void **)&partials, workspace));
        launch_product(a, b, partials, padded, plan);
        launch_add_when_ready(c, padded.m * padded.n, plan.splits);
    }
}

void describe_plan(Facts *facts, Shape padded) {
    Plan plan = choose_plan(padded);
    if (plan.kernel != NULL) {
        fact_append_integer(facts, "tile", plan.kernel->rows);
        fact_append_integer(facts, "tile", plan.kernel->columns);
        fact_integer(facts, "splits", plan.splits);
    }
}
