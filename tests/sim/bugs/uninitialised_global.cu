__global__ void twice(float *values) {
    values[threadIdx.x] *= 2; // HERE
}

int main() {
    float host[8] = {};
    float *values;
    cudaMalloc(&values, sizeof host); // HERE
#ifdef FIXED
    cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice);
#else
    cudaMemcpy(values, host, 8, cudaMemcpyHostToDevice);
#endif
    twice<<<1, 8>>>(values);
    cudaFree(values);
}
