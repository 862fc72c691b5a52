int main() {
    int *value;
    cudaMalloc(&value, sizeof(int)); // HERE
    cudaFree(value);                 // HERE
#ifndef FIXED
    cudaFree(value); // HERE
#endif
}
