// A JPEG file is a chain of segments, each a marker (0xff and a code), a length and the data. The
// compressed pixels lie between segments, and in them 0xff is followed by 0 or a restart code.
#include "formats.h"

#include "common/fail.h"

#include <stdbool.h>
#include <string.h>

enum { BASELINE = 0xc0, PROGRESSIVE = 0xc2, FIRST_RESTART = 0xd0, LAST_RESTART = 0xd7 };
enum { END_OF_IMAGE = 0xd9, EXIF = 0xe1 };
enum { ORIENTATION_TAG = 0x112, TAG_BYTES = 12 };

typedef struct {
    const unsigned char *bytes;
    size_t length;
} Tiff;

// Exif data is a small TIFF file, in either byte order. A number outside it reads as 0.
static size_t tiff_number(Tiff tiff, size_t at, size_t count) {
    size_t value = 0;
    for (size_t i = 0; i < count && at + count <= tiff.length; i++) {
        value = value << 8 | tiff.bytes[at + (tiff.bytes[0] == 'I' ? count - 1 - i : i)];
    }
    return value;
}

// Cameras store the pixels as the sensor lay, and note here which way was up.
static int exif_orientation(Tiff tiff) {
    size_t directory = tiff_number(tiff, 4, 4);
    for (size_t i = 0; i < tiff_number(tiff, directory, 2); i++) {
        size_t tag = directory + 2 + i * TAG_BYTES;
        size_t value = tiff_number(tiff, tag + 8, 2);
        if (tiff_number(tiff, tag, 2) == ORIENTATION_TAG && value >= 1 && value <= 8) {
            return (int)value;
        }
    }
    return 1;
}

static void read_segment(Header *header, int code, const unsigned char *data, size_t length) {
    if (code >= BASELINE && code <= PROGRESSIVE && length >= 5) {
        header->height = big_endian(data + 1, 2);
        header->width = big_endian(data + 3, 2);
    } else if (code == EXIF && length >= 6 && memcmp(data, "Exif\0", 6) == 0) {
        header->orientation = exif_orientation((Tiff){data + 6, length - 6});
    }
}

static bool is_marker(const unsigned char *bytes) {
    bool is_restart = bytes[1] >= FIRST_RESTART && bytes[1] <= LAST_RESTART;
    return bytes[0] == 0xff && bytes[1] != 0 && bytes[1] != 0xff && !is_restart;
}

Header jpeg_inspect(const ImageFile *file) {
    Header header = {.orientation = 1};
    size_t at = 2;
    while (at + 2 <= file->length) {
        const unsigned char *here = file->bytes + at;
        if (!is_marker(here)) {
            header.most_pixels += 8 * 64; // A block of 64 pixels takes at least one bit.
            at++;
            continue;
        }
        if (here[1] == END_OF_IMAGE) {
            return header;
        }
        size_t length = at + 4 <= file->length ? big_endian(here + 2, 2) : 0;
        if (length < 2 || at + 2 + length > file->length) {
            break;
        }
        read_segment(&header, here[1], here + 4, length - 2);
        at += 2 + length;
    }
    fail_input("%s: damaged JPEG: the file is cut short at byte %zu", file->path, file->length);
}
