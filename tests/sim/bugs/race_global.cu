__global__ void count(int *total) {
#ifdef FIXED
    atomicAdd(total, 1);
#else
    *total += 1; // HERE
#endif
}

int main() {
    int *total;
    cudaMalloc(&total, sizeof(int)); // HERE
    cudaMemset(total, 0, sizeof(int));
    count<<<4, 1>>>(total);
    cudaFree(total);
}
