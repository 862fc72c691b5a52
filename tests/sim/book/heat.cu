// A ramp from 0 to 1, made on a host thread and shown in the colours of the book's heat maps.
#include "../common/book.h"
#include "../common/cpu_bitmap.h"

#define WIDTH 272
#define HEIGHT 16

__global__ void ramp(float *values) {
    values[blockIdx.x * WIDTH + threadIdx.x] = threadIdx.x / 256.0f;
}

void *routine(void *values) {
    ramp<<<HEIGHT, WIDTH>>>((float *)values);
    return NULL;
}

int main(void) {
    CPUBitmap bitmap(WIDTH, HEIGHT);
    unsigned char *pixels;
    float *written, *shown = NULL;
    HANDLE_ERROR(cudaMalloc(&pixels, bitmap.image_size()));
    HANDLE_ERROR(cudaMalloc(&written, WIDTH * HEIGHT * sizeof(float)));
    CUTThread thread = start_thread(routine, written);
    end_thread(thread);
    swap(written, shown);
    float_to_color<<<dim3(WIDTH / 16, HEIGHT / 16), dim3(16, 16)>>>(pixels, shown);
    HANDLE_ERROR(cudaMemcpy(bitmap.get_ptr(), pixels, bitmap.image_size(), cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(shown));
    HANDLE_ERROR(cudaFree(pixels));
    bitmap.display_and_exit();
}
