int main() {
    int *value;
#ifdef FIXED
    cudaMallocManaged(&value, sizeof(int));
#else
    cudaMalloc(&value, sizeof(int)); // HERE
#endif
    *value = 7; // HERE
    cudaFree(value);
}
