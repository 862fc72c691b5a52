// A still picture, for programs typed from CUDA by Example.
#pragma once

#include "pixels.h"

struct CPUBitmap : BookPixels {
    CPUBitmap(int columns, int rows, void *user_data = NULL)
        : BookPixels(columns, rows, user_data) {}

    // Shows the picture until Esc. With no display it writes a PNG.
    [[noreturn]] void display_and_exit(void (*cleanup)(void *) = NULL) {
        book_display_open(width, height);
        for (bool paused = false; book_display_poll(&paused);) {
            book_display_present(get_ptr());
        }
        close_and_exit(cleanup);
    }
};
