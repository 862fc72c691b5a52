// Streams, events and graphs.
#include "streams.h"

#include "errors.h"

#include <chrono>
#include <memory>
#include <set>
#include <vector>

using namespace cudasim;
using Clock = std::chrono::steady_clock;

struct CUgraph_st {
    std::vector<std::function<void()>> work;
};

struct CUgraphExec_st : CUgraph_st {};

namespace {

// Shared by the stream that began it and by those that joined it through events.
struct Capture {
    CUgraph_st graph;
    cudaStreamCaptureMode mode;
    bool is_spoilt = false;
};

} // namespace

struct CUstream_st {
    std::shared_ptr<Capture> own_capture;
    std::weak_ptr<Capture> capture;
};

struct CUevent_st {
    bool has_timing;
    bool is_recorded = false;
    Clock::time_point time = {};
    std::weak_ptr<Capture> capture = {};
};

namespace {

// Handles are looked up before use, so that a stale one gives an error code and not a crash.
template <class Object>
std::set<Object *> &live() {
    static auto &handles = *new std::set<Object *>;
    return handles;
}

template <class Object>
cudaError_t create(Object **handle, const Object &object) {
    auto lock = enter_runtime();
    if (handle == nullptr) {
        return result(cudaErrorInvalidValue);
    }
    *handle = *live<Object>().insert(new Object(object)).first;
    return result(cudaSuccess);
}

template <class Object>
bool exists(Object *handle) {
    auto lock = enter_runtime();
    return live<Object>().count(handle) > 0;
}

template <class Object>
cudaError_t destroy(Object *handle) {
    auto lock = enter_runtime();
    if (live<Object>().erase(handle) == 0) {
        return result(cudaErrorInvalidResourceHandle);
    }
    delete handle;
    return result(cudaSuccess);
}

// Null for a bad handle.
CUstream_st *find_stream(cudaStream_t handle) {
    static cudaStream_t default_stream = *live<CUstream_st>().insert(new CUstream_st).first;
    if (handle == nullptr || handle == cudaStreamLegacy) {
        return default_stream;
    }
    if (handle == cudaStreamPerThread) {
        static thread_local cudaStream_t own = *live<CUstream_st>().insert(new CUstream_st).first;
        return own;
    }
    return exists(handle) ? handle : nullptr;
}

} // namespace

cudaError_t cudasim::enqueue(cudaStream_t stream, const std::function<void()> &work) {
    auto lock = enter_runtime();
    const CUstream_st *found = find_stream(stream);
    if (found == nullptr || has_sticky_error()) {
        return result(cudaErrorInvalidResourceHandle);
    }
    if (std::shared_ptr<Capture> capture = found->capture.lock()) {
        capture->graph.work.push_back(work);
    } else {
        work();
    }
    return cudaSuccess; // What goes wrong inside a kernel shows at the next call, as on a GPU.
}

bool cudasim::refused_by_capture() {
    auto lock = enter_runtime();
    bool refused = false;
    for (const CUstream_st *stream : live<CUstream_st>()) {
        if (stream->own_capture && stream->own_capture->mode != cudaStreamCaptureModeRelaxed) {
            stream->own_capture->is_spoilt = true;
            refused = true;
        }
    }
    return refused;
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
    return create(stream, {});
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned) {
    return create(stream, {});
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned, int) {
    return create(stream, {});
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return destroy(stream);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    auto lock = enter_runtime();
    const CUstream_st *found = find_stream(stream);
    if (found == nullptr) {
        return result(cudaErrorInvalidResourceHandle);
    }
    if (std::shared_ptr<Capture> capture = found->capture.lock()) {
        capture->is_spoilt = true;
        return result(cudaErrorStreamCaptureUnsupported);
    }
    return result(cudaSuccess);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return cudaStreamSynchronize(stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
    auto lock = enter_runtime();
    CUstream_st *found = find_stream(stream);
    if (found == nullptr || !exists(event)) {
        return result(cudaErrorInvalidResourceHandle);
    }
    if (!event->capture.expired()) {
        found->capture = event->capture;
    }
    return result(cudaSuccess);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
    return enqueue(stream, [=] { function(data); });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void *data,
                                  unsigned) {
    return enqueue(stream, [=] { function(stream, cudaSuccess, data); });
}

cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) {
    return create(event, {(flags & cudaEventDisableTiming) == 0});
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    return cudaEventCreate(event, flags);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return destroy(event);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    auto lock = enter_runtime();
    const CUstream_st *found = find_stream(stream);
    if (found == nullptr || !exists(event)) {
        return result(cudaErrorInvalidResourceHandle);
    }
    event->capture = found->capture;
    event->is_recorded = found->capture.expired();
    event->time = Clock::now();
    return result(cudaSuccess);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return result(exists(event) ? cudaSuccess : cudaErrorInvalidResourceHandle);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return cudaEventSynchronize(event);
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop) {
    for (cudaEvent_t event : {start, stop}) {
        if (!exists(event) || !event->has_timing || !event->is_recorded) {
            return result(cudaErrorInvalidResourceHandle);
        }
    }
    *milliseconds = std::chrono::duration<float, std::milli>(stop->time - start->time).count();
    return result(cudaSuccess);
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
    auto lock = enter_runtime();
    CUstream_st *found = find_stream(stream);
    if (found == nullptr) {
        return result(cudaErrorInvalidResourceHandle);
    }
    if (found == find_stream(nullptr)) {
        return result(cudaErrorStreamCaptureUnsupported);
    }
    if (!found->capture.expired()) {
        return result(cudaErrorIllegalState);
    }
    found->own_capture = std::make_shared<Capture>(Capture{{}, mode});
    found->capture = found->own_capture;
    return result(cudaSuccess);
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
    auto lock = enter_runtime();
    CUstream_st *found = find_stream(stream);
    if (found == nullptr || !found->own_capture) {
        return result(cudaErrorIllegalState);
    }
    std::shared_ptr<Capture> capture = std::move(found->own_capture);
    if (capture->is_spoilt) {
        *graph = nullptr;
        return result(cudaErrorStreamCaptureInvalidated);
    }
    return create(graph, capture->graph);
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                 unsigned long long) {
    return exists(graph) ? create(executable, {*graph}) : result(cudaErrorInvalidValue);
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph, cudaGraphNode_t *,
                                 char *, size_t) {
    return cudaGraphInstantiate(executable, graph);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *executable, cudaGraph_t graph,
                                          unsigned long long flags) {
    return cudaGraphInstantiate(executable, graph, flags);
}

cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t) {
    return result(exists(executable) ? cudaSuccess : cudaErrorInvalidValue);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
    cudaError_t error = cudaGraphUpload(executable, stream);
    for (size_t i = 0; error == cudaSuccess && i < executable->work.size(); i++) {
        error = enqueue(stream, executable->work[i]);
    }
    return error;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    return destroy(graph);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
    return destroy(executable);
}
