// What CPUBitmap and CPUAnimBitmap have in common: RGBA pixels on the host.
#pragma once

#include "display.h"

#include <stdlib.h>
#include <vector>

class BookPixels {
public:
    const int width, height;

    unsigned char *get_ptr() {
        return bytes.data();
    }

    long image_size() const {
        return (long)bytes.size();
    }

protected:
    BookPixels(int columns, int rows, void *user_data)
        : width(columns), height(rows), data(user_data), bytes((size_t)4 * columns * rows) {}

    [[noreturn]] void close_and_exit(void (*cleanup)(void *)) {
        book_display_close();
        if (cleanup != NULL) {
            cleanup(data);
        }
        exit(EXIT_SUCCESS);
    }

    void *data; // handed back to the program's own functions

private:
    std::vector<unsigned char> bytes;
};
