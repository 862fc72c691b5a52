int main() {
    int host[4] = {};
    int *values;
    cudaMalloc(&values, sizeof host); // HERE
#ifdef FIXED
    cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice);
#else
    cudaMemcpy(values, host, sizeof host, cudaMemcpyDeviceToHost); // HERE
#endif
    cudaFree(values);
}
