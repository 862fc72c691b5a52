__global__ void tree(float *out) {
    __shared__ float cache[64];
    cache[threadIdx.x] = 1;
    __syncthreads();
    for (unsigned half = 32; half > 0; half /= 2) {
        if (threadIdx.x < half) {
            cache[threadIdx.x] += cache[threadIdx.x + half];
#ifndef FIXED
            __syncthreads(); // HERE
#endif
        }
#ifdef FIXED
        __syncthreads();
#endif
    }
    if (threadIdx.x == 0) {
        *out = cache[0];
    }
}

int main() {
    float *out;
    cudaMalloc(&out, sizeof(float));
    tree<<<1, 64>>>(out);
    cudaFree(out);
}
