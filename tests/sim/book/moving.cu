// Red is the tick. Green is 200 in the bottom half alone.
#include "book.h"
#include "cpu_anim.h"

struct Scene {
    uchar4 *pixels;
    CPUAnimBitmap *bitmap;
};

__global__ void kernel(uchar4 *pixels, int tick) {
    pixels[blockIdx.x * blockDim.x + threadIdx.x] =
        make_uchar4(tick, blockIdx.x < 50 ? 200 : 0, 0, 0);
}

void draw(Scene *scene, int tick) {
    kernel<<<100, 160>>>(scene->pixels, tick);
    HANDLE_ERROR(cudaMemcpy(scene->bitmap->get_ptr(), scene->pixels, scene->bitmap->image_size(),
                            cudaMemcpyDeviceToHost));
}

void release(Scene *scene) {
    HANDLE_ERROR(cudaFree(scene->pixels));
    puts("cleaned up");
}

int main(void) {
    Scene scene;
    CPUAnimBitmap bitmap(160, 100, &scene);
    scene.bitmap = &bitmap;
    HANDLE_ERROR(cudaMalloc((void **)&scene.pixels, bitmap.image_size()));
    bitmap.anim_and_exit((void (*)(void *, int))draw, (void (*)(void *))release);
}
