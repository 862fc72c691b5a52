// Whichever way these are laid out, one past the bins is not to pass for another variable.
__device__ int before[256];
__device__ int bins[256]; // HERE
__device__ int after[256];

__global__ void count(int shift) {
    atomicAdd(&bins[threadIdx.x + shift], 1); // HERE
}

int main() {
#ifdef FIXED
    count<<<1, 256>>>(0);
#else
    count<<<1, 256>>>(1);
#endif
}
