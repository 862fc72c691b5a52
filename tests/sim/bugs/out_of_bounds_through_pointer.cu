__device__ float result;

__device__ void fill(float *values, int count) {
    for (int i = 0; i < count; i++) {
        values[i] = i; // HERE
    }
}

__global__ void sum(int count) {
    float own[3] = {}, next[3] = {}; // HERE
    __syncthreads();
    fill(own, count);
    fill(next, 1);
    if (threadIdx.x == 0) {
        result = own[0] + next[0];
    }
}

int main() {
#ifdef FIXED
    sum<<<1, 4>>>(3);
#else
    sum<<<1, 4>>>(4);
#endif
}
