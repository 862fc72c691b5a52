// The helpers that programs typed from CUDA by Example expect from their book.h.
#pragma once

#include <cuda_runtime.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define HANDLE_ERROR(call) book_require_success((call), __FILE__, __LINE__)
#define HANDLE_NULL(pointer) book_require_memory((pointer), __FILE__, __LINE__)

static inline void book_require_success(cudaError_t status, const char *file, int line) {
    if (status != cudaSuccess) {
        fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(status));
        exit(EXIT_FAILURE);
    }
}

static inline void book_require_memory(const void *pointer, const char *file, int line) {
    if (pointer == NULL) {
        fprintf(stderr, "%s:%d: out of host memory\n", file, line);
        exit(EXIT_FAILURE);
    }
}

// Bytes from rand(), so srand() chooses them. Release them with free().
static inline void *big_random_block(size_t bytes) {
    unsigned char *block = (unsigned char *)malloc(bytes);
    HANDLE_NULL(block);
    for (size_t i = 0; i < bytes; i++) {
        block[i] = (unsigned char)rand();
    }
    return block;
}

// The heat example swaps two buffers. The conversion makes a program's own swap() the better match.
struct BookBuffer {
    float *&pointer;
    BookBuffer(float *&buffer) : pointer(buffer) {}
};

static inline void swap(BookBuffer first, BookBuffer second) {
    float *old_first = first.pointer;
    first.pointer = second.pointer;
    second.pointer = old_first;
}

// Host threads, one for each GPU.
typedef pthread_t CUTThread;

static inline CUTThread start_thread(void *(*routine)(void *), void *data) {
    CUTThread thread;
    if (pthread_create(&thread, NULL, routine, data) != 0) {
        fputs("cannot start a host thread\n", stderr);
        exit(EXIT_FAILURE);
    }
    return thread;
}

static inline void end_thread(CUTThread thread) {
    pthread_join(thread, NULL);
}

// One channel of a fully saturated colour. The hue is in twelfths of a turn, and so is the phase.
static inline __device__ unsigned char book_channel(float hue, float phase, float lightness) {
    float turn = fmodf(hue + phase, 12);
    float side = fmaxf(-1, fminf(fminf(turn - 3, 9 - turn), 1));
    return (unsigned char)(255 * (lightness - fminf(lightness, 1 - lightness) * side));
}

// One thread for each pixel. From 0 to 1, a value goes from black to white and once round the hues.
template <class Pixel>
__global__ void float_to_color(Pixel *pixels, const float *values) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int offset = y * blockDim.x * gridDim.x + x;
    float lightness = __saturatef(values[offset]);
    float hue = 6 + 12 * lightness;
    ((uchar4 *)pixels)[offset] =
        make_uchar4(book_channel(hue, 0, lightness), book_channel(hue, 8, lightness),
                    book_channel(hue, 4, lightness), 255);
}
