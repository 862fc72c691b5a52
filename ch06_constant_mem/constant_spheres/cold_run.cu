// How to time with events. A launch returns at once, so a host clock around it would time only the
// queueing. An event joins the same queue, and the GPU notes the time when it gets there.
#include "cold_run.h"

#include "common/cuda_check.h"

enum { START, ALLOCATED, UPLOADED, DRAWN, DOWNLOADED, EVENT_COUNT };

static double microseconds_between(cudaEvent_t earlier, cudaEvent_t later) {
    float milliseconds = 0;
    CUDA_CHECK(cudaEventElapsedTime(&milliseconds, earlier, later));
    return 1000.0 * milliseconds;
}

ColdTimes cold_run(const Rung *rung, Scene scene, Pixel *picture) {
    size_t bytes = pixel_count(scene.size) * sizeof(Pixel);
    uchar4 *pixels = NULL;
    Sphere *buffer = NULL;
    cudaEvent_t events[EVENT_COUNT];
    for (int i = 0; i < EVENT_COUNT; i++) {
        CUDA_CHECK(cudaEventCreate(&events[i]));
    }

    CUDA_CHECK(cudaEventRecord(events[START]));
    CUDA_CHECK(cudaMalloc(&pixels, bytes));
    CUDA_CHECK(cudaMalloc(&buffer, scene.count * sizeof(Sphere)));
    CUDA_CHECK(cudaEventRecord(events[ALLOCATED]));
    rung->upload(buffer, scene.spheres, scene.count);
    CUDA_CHECK(cudaEventRecord(events[UPLOADED]));
    rung->launch(pixels, scene.size, buffer, scene.count);
    CUDA_CHECK(cudaEventRecord(events[DRAWN]));
    CUDA_CHECK(cudaMemcpy(picture, pixels, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaEventRecord(events[DOWNLOADED]));

    // An event has no time until the GPU has reached it.
    CUDA_CHECK(cudaEventSynchronize(events[DOWNLOADED]));
    ColdTimes times = {
        .total_us = microseconds_between(events[START], events[DOWNLOADED]),
        .allocate_us = microseconds_between(events[START], events[ALLOCATED]),
        .upload_us = microseconds_between(events[ALLOCATED], events[UPLOADED]),
        .launch_us = microseconds_between(events[UPLOADED], events[DRAWN]),
        .download_us = microseconds_between(events[DRAWN], events[DOWNLOADED]),
    };

    for (int i = 0; i < EVENT_COUNT; i++) {
        CUDA_CHECK(cudaEventDestroy(events[i]));
    }
    CUDA_CHECK(cudaFree(buffer));
    CUDA_CHECK(cudaFree(pixels));
    return times;
}
