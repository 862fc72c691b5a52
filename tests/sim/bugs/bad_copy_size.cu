int main() {
    int host[4] = {};
    int *values;
#ifdef FIXED
    cudaMalloc(&values, 4 * sizeof(int));
#else
    cudaMalloc(&values, 4); // HERE
#endif
    cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice); // HERE
    cudaFree(values);
}
