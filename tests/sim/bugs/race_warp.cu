// The lockstep reduction that worked before Volta.
__global__ void sum(int *out) {
    __shared__ volatile int partial[64];
    partial[threadIdx.x] = 1;
    partial[threadIdx.x + 32] = 0;
    __syncthreads();
    for (int step = 16; step > 0; step /= 2) {
        int both = partial[threadIdx.x] + partial[threadIdx.x + step]; // HERE
#ifdef FIXED
        __syncwarp();
#endif
        partial[threadIdx.x] = both; // HERE
        __syncwarp();
    }
    out[threadIdx.x] = partial[0];
}

int main() {
    int *out;
    cudaMalloc(&out, 32 * sizeof(int));
    sum<<<1, 32>>>(out);
    cudaFree(out);
}
