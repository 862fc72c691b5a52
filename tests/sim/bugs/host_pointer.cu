__global__ void clear(int *values) {
    values[threadIdx.x] = 0; // HERE
}

int main() {
    int host[4];
    int *values;
    cudaMalloc(&values, sizeof host);
#ifdef FIXED
    clear<<<1, 4>>>(values);
#else
    clear<<<1, 4>>>(host);
#endif
    cudaFree(values);
}
