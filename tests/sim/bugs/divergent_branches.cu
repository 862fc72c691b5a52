__global__ void branches() {
#ifdef FIXED
    bool left = blockIdx.x == 0;
#else
    bool left = threadIdx.x < 32;
#endif
    if (left) {
        __syncthreads(); // HERE
        return;
    }
    __syncthreads(); // HERE
}

int main() {
    branches<<<2, 64>>>();
}
