__global__ void paint(uchar4 *pixels, unsigned count) {
#ifdef FIXED
    if (threadIdx.x >= count) {
        return;
    }
#endif
    pixels[threadIdx.x] = make_uchar4(count, 2, 3, 4); // HERE
}

int main() {
    uchar4 *pixels;
    cudaMalloc(&pixels, 30 * sizeof(uchar4)); // HERE
    paint<<<1, 32>>>(pixels, 30);
    cudaFree(pixels);
}
