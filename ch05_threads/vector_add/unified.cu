#include "unified.h"

#include "common/common.h"

#include <string.h>

static int current_gpu(void) {
    int gpu = 0;
    CUDA_CHECK(cudaGetDevice(&gpu));
    return gpu;
}

// cudaMallocManaged grants more than the card holds, and the paging can then stall the machine.
static void require_room(size_t bytes) {
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    CUDA_CHECK(cudaMemGetInfo(&free_bytes, &total_bytes));
    if (bytes > free_bytes / 4) {
        fail_machine("this size needs %zu bytes of unified memory, and the limit is a quarter of "
                     "the %zu that are free: choose a smaller --n, or --memory device",
                     bytes, free_bytes);
    }
    device_require_memory((double)bytes, 0);
}

static void require_prefetching(void) {
    int can_prefetch = 0;
    CUDA_CHECK(
        cudaDeviceGetAttribute(&can_prefetch, cudaDevAttrConcurrentManagedAccess, current_gpu()));
    if (!can_prefetch) {
        fail_machine("this driver cannot prefetch (WSL's cannot): use --memory managed");
    }
}

Vectors unified_allocate(const Settings *settings) {
    Vectors vectors = {.n = (size_t)settings->n};
    size_t bytes = vectors.n * sizeof(float);
    require_room(3 * bytes);
    if (settings->memory == PREFETCHED_MEMORY) {
        require_prefetching();
    }
    CUDA_CHECK(cudaMallocManaged(&vectors.a, bytes));
    CUDA_CHECK(cudaMallocManaged(&vectors.b, bytes));
    CUDA_CHECK(cudaMallocManaged(&vectors.c, bytes));
    return vectors;
}

static void prefetch(const float *vector, size_t n) {
#if CUDART_VERSION >= 13000
    cudaMemLocation gpu = {cudaMemLocationTypeDevice, current_gpu()};
    CUDA_CHECK(cudaMemPrefetchAsync(vector, n * sizeof(float), gpu, 0));
#else
    CUDA_CHECK(cudaMemPrefetchAsync(vector, n * sizeof(float), current_gpu()));
#endif
}

void unified_time_cold(Row *row, AddLauncher *launch, Vectors vectors, const Settings *settings) {
    Timing cold = {};
    Timer timer = timer_for(&cold);
    while (timer_next_sample(&timer)) {
        // Writing from the host brings every page back to it.
        CUDA_CHECK(cudaDeviceSynchronize());
        fill_inputs(vectors, settings);
        memset(vectors.c, 0, vectors.n * sizeof(float));

        timer_restart(&timer);
        if (settings->memory == PREFETCHED_MEMORY) {
            prefetch(vectors.a, vectors.n);
            prefetch(vectors.b, vectors.n);
            prefetch(vectors.c, vectors.n);
        }
        launch(vectors, settings->grid);
    }
    fact_number(row_facts(row), "cold_us", cold.median_us);
    fact_number(row_facts(row), "warm_us", row->timing.median_us);
}
