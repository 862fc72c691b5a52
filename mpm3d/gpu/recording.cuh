// A frame's launches as a CUDA graph. A graph keeps its kernels' arguments, so a recording serves
// only for as long as those stay the same.
#pragma once

#include "../mpm.h"
#include "common/cuda_check.h"

typedef struct {
    cudaGraphExec_t graph; // or NULL
    int substeps;
    Vec3 gravity;
    const Ledger *ledger;
} Recording;

static inline bool is_current(const Recording *recording, const Model *model, int substeps) {
    Vec3 then = recording->gravity;
    Vec3 now = model->gravity;
    return recording->graph != NULL && recording->substeps == substeps && then.x == now.x &&
           then.y == now.y && then.z == now.z && recording->ledger == model->ledger;
}

static inline void erase_recording(Recording *recording) {
    if (recording->graph != NULL) {
        CUDA_CHECK(cudaGraphExecDestroy(recording->graph));
    }
}

// While a stream is being captured, launches into it are noted and not run.
static inline void begin_recording(cudaStream_t stream) {
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
}

// Replaces what the recording held.
static inline void end_recording(cudaStream_t stream, Recording *recording, const Model *model,
                                 int substeps) {
    cudaGraph_t launches;
    CUDA_CHECK(cudaStreamEndCapture(stream, &launches));
    erase_recording(recording);
    CUDA_CHECK(cudaGraphInstantiate(&recording->graph, launches, 0));
    CUDA_CHECK(cudaGraphDestroy(launches));
    recording->substeps = substeps;
    recording->gravity = model->gravity;
    recording->ledger = model->ledger;
}
