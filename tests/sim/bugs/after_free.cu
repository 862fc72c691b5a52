__global__ void clear(int *value) {
    *value = 0; // HERE
}

int main() {
    int *value;
    cudaMalloc(&value, sizeof(int)); // HERE
#ifdef FIXED
    clear<<<1, 1>>>(value);
    cudaFree(value);
#else
    cudaFree(value); // HERE
    clear<<<1, 1>>>(value);
#endif
}
