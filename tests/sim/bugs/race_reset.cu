__global__ void count() {
    __shared__ int total;
    if (threadIdx.x == 0) {
        total = 0; // HERE
    }
#ifdef FIXED
    __syncthreads();
#endif
    atomicAdd(&total, 1); // HERE
}

int main() {
    count<<<1, 64>>>();
}
