__global__ void wide(float *values, int first) {
    float4 four = *(float4 *)(values + first); // HERE
    values[0] = four.x + four.w;
}

int main() {
    float *values;
    cudaMalloc(&values, 64); // HERE
    cudaMemset(values, 0, 64);
#ifdef FIXED
    wide<<<1, 1>>>(values, 4);
#else
    wide<<<1, 1>>>(values, 1);
#endif
    cudaFree(values);
}
