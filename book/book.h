// The helpers that programs typed from CUDA by Example expect from their book.h.
#pragma once

#include <cuda_runtime.h>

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
