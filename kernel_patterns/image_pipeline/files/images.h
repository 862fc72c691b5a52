// Image files. In memory their pixels are RGBA, bottom row first. A bad file exits with 2.
#pragma once

#include "../pipeline.h"

#ifdef __cplusplus
extern "C" {
#endif

// Checks that the files are whole, within the limits and of one size, without decoding any.
Stack images_inspect(char **paths, int count);

void images_load(char **paths, Stack stack, Pixel *pixels);

// As --out says: the last image, all of them numbered, or a movie. Exits with 3 if it cannot.
void images_write(const char *path, const Pixel *pixels, Stack stack);

#ifdef __cplusplus
}
#endif
