// Lets shell tests look into picture files. Row 0 is the bottom one, as in the lessons.
//   picture size FILE        prints WxH
//   picture pixel FILE X Y   prints "red green blue alpha"
//   picture rgba FILE        prints every byte, top row first, as a JSON array
//   picture differ A B [N]   prints how many pixels' colours differ by more than N levels
#include <stb/stb_image.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int width, height;
    unsigned char *bytes;
} Image;

static void require(bool condition, const char *complaint) {
    if (!condition) {
        fprintf(stderr, "picture: %s\n", complaint);
        exit(EXIT_FAILURE);
    }
}

static Image load(const char *path) {
    Image image = {0};
    image.bytes = stbi_load(path, &image.width, &image.height, NULL, 4);
    require(image.bytes != NULL, "cannot read the file");
    return image;
}

static void print_pixel(Image image, long x, long y) {
    require(x >= 0 && x < image.width && y >= 0 && y < image.height, "no such pixel");
    const unsigned char *pixel = image.bytes + 4 * ((image.height - 1 - y) * image.width + x);
    printf("%d %d %d %d\n", pixel[0], pixel[1], pixel[2], pixel[3]);
}

static void print_bytes(Image image) {
    for (long i = 0; i < 4L * image.width * image.height; i++) {
        printf("%c%d", i == 0 ? '[' : ',', image.bytes[i]);
    }
    puts("]");
}

static void print_difference(Image image, const char *other_path, long levels) {
    Image other = load(other_path);
    require(image.width == other.width && image.height == other.height, "the sizes differ");
    long count = 0;
    for (long i = 0; i < (long)image.width * image.height; i++) {
        bool differs = false;
        for (int channel = 0; channel < 3; channel++) {
            differs |= abs(image.bytes[4 * i + channel] - other.bytes[4 * i + channel]) > levels;
        }
        count += differs;
    }
    printf("%ld\n", count);
    stbi_image_free(other.bytes);
}

int main(int argc, char **argv) {
    require(argc >= 3, "too few words");
    Image image = load(argv[2]);
    if (strcmp(argv[1], "size") == 0) {
        printf("%dx%d\n", image.width, image.height);
    } else if (strcmp(argv[1], "pixel") == 0 && argc == 5) {
        print_pixel(image, strtol(argv[3], NULL, 10), strtol(argv[4], NULL, 10));
    } else if (strcmp(argv[1], "rgba") == 0) {
        print_bytes(image);
    } else {
        require(strcmp(argv[1], "differ") == 0 && argc >= 4, "unknown command");
        print_difference(image, argv[3], argc > 4 ? strtol(argv[4], NULL, 10) : 0);
    }
    stbi_image_free(image.bytes);
    return EXIT_SUCCESS;
}
