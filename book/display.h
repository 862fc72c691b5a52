// The book's two bitmaps show their pixels through this, which is in libbook.so.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// Opens a window, if there is a display.
void book_display_open(int width, int height);

// Whether to go on, and if so whether to draw the next frame first or keep the paused one. With no
// display it goes on once.
bool book_display_poll(bool *paused);

// Takes RGBA with row 0 at the bottom, and ignores alpha. With no display it writes PROGRAM.png.
void book_display_present(const unsigned char *pixels);

void book_display_close(void);

#ifdef __cplusplus
}
#endif
