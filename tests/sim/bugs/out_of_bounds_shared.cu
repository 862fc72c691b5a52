__global__ void fill() {
    extern __shared__ float tile[]; // HERE
    tile[threadIdx.x] = 1;          // HERE
}

int main() {
#ifdef FIXED
    fill<<<1, 32, 32 * sizeof(float)>>>();
#else
    fill<<<1, 32, 32>>>();
#endif
}
