// A gradient with no alpha, written the way the book's programs are.
#include "../common/book.h"
#include "../common/cpu_bitmap.h"

#define SIDE 200

__global__ void kernel(unsigned char *pixels) {
    int offset = blockIdx.x + blockIdx.y * gridDim.x;
    pixels[offset * 4 + 0] = blockIdx.x;
    pixels[offset * 4 + 1] = blockIdx.y;
    pixels[offset * 4 + 2] = 7;
    pixels[offset * 4 + 3] = 0;
}

void say(void *text) {
    puts((const char *)text);
}

int main(void) {
    char farewell[] = "cleaned up";
    CPUBitmap bitmap(SIDE, SIDE, farewell);
    unsigned char *pixels;
    free(big_random_block(100));
    HANDLE_NULL(bitmap.get_ptr());
    HANDLE_ERROR(cudaMalloc((void **)&pixels, bitmap.image_size()));
    kernel<<<dim3(SIDE, SIDE), 1>>>(pixels);
    HANDLE_ERROR(cudaMemcpy(bitmap.get_ptr(), pixels, bitmap.image_size(), cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(pixels));
    bitmap.display_and_exit(say);
}
