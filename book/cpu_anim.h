// An animation, for programs typed from CUDA by Example.
#pragma once

#include "pixels.h"

struct CPUAnimBitmap : BookPixels {
    CPUAnimBitmap(int columns, int rows, void *user_data = NULL)
        : BookPixels(columns, rows, user_data) {}

    // Calls frame(data, tick) from tick 1 until Esc. With no display it writes the first as a PNG.
    [[noreturn]] void anim_and_exit(void (*frame)(void *, int), void (*cleanup)(void *)) {
        book_display_open(width, height);
        int tick = 1;
        for (bool paused = false; book_display_poll(&paused);) {
            if (!paused) {
                frame(data, tick++);
            }
            book_display_present(get_ptr());
        }
        close_and_exit(cleanup);
    }
};
