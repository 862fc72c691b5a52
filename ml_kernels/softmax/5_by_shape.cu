// No one kernel suits every row. This rung chooses among three, by how many lanes a row can keep
// busy, by whether it fits in an SM's registers, and by whether there are rows for all the SMs.
//
// Limit: a large matrix has a copy's speed, and a small one takes little more than its launch.
#include "rows.h"

#include "common/device/device.h"

// Below this, one SM is done with a row in less time than blocks take to exchange their sums.
enum { WORTH_SPLITTING = 24 * MAX_THREADS };

void launch_by_shape(const float *in, float *out, Shape shape) {
    bool leaves_sms_idle = shape.rows <= device.multiprocessors / 4;
    if (shape.columns <= MAX_SHORT_ROW) {
        launch_short_rows(in, out, shape);
    } else if (!fits_on_chip(shape.columns) ||
               (leaves_sms_idle && shape.columns >= WORTH_SPLITTING)) {
        launch_long_rows(in, out, shape);
    } else {
        launch_on_chip(in, out, shape);
    }
}
