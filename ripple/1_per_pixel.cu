// One thread for each pixel, in blocks of 16 x 16.
//
// The two loops of reference.c are gone: the grid of threads is the loop, and each thread works
// out from its indices which pixel is its own.
//
// Limit: arithmetic. An exact square root, a cosine and two exact divisions take longer than
// storing the four bytes that they give.
#include "ripple.h"

#include "common/cuda_check.h"

static __global__ void per_pixel(uchar4 *pixels, Size size, float phase) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    // The grid is rounded up to whole blocks, so some threads fall outside the picture.
    if (x >= size.width || y >= size.height) {
        return;
    }
    float dx = x - size.width / 2;
    float dy = y - size.height / 2;
    float distance = sqrtf(dx * dx + dy * dy);
    float wave = cosf(distance / 10 - phase) / (distance / 10 + 1);
    unsigned char grey = (unsigned char)(128 + 127 * wave);
    pixels[(size_t)y * size.width + x] = make_uchar4(grey, grey, grey, 255);
}

void launch_per_pixel(uchar4 *pixels, Size size, int tick) {
    dim3 threads(16, 16);
    dim3 blocks((size.width + 15) / 16, (size.height + 15) / 16);
    per_pixel<<<blocks, threads>>>(pixels, size, phase_at(tick));
    CUDA_CHECK(cudaGetLastError());
}
