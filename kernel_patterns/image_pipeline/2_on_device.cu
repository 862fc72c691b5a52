// The same kernel, but each result stays on the device as the next step's input. This is gpu.js's
// `pipeline: true`, once called `outputToTexture`.
//
// A filter cannot work in place, because its neighbours still need the old pixel. Two buffers take
// turns instead. The images cross the bus twice, however many steps there are.
//
// Limit: every step still reads and writes every pixel in global memory, and sums each row three
// times over.
#include "pipeline.h"

void launch_on_device(const Job *job) {
    const uchar4 *source = job->input;
    for (int i = 0; i < job->pipeline.count; i++) {
        // Counting from the end makes the last step land in `output`.
        int steps_after = job->pipeline.count - 1 - i;
        uchar4 *target = steps_after % 2 == 0 ? job->output : job->scratch;
        launch_step(job->pipeline.steps[i], source, target, job->stack);
        source = target;
    }
}
