__constant__ int table[4] = {1, 2, 3, 4}; // HERE
__device__ int copy[8];

__global__ void look_up() {
    copy[threadIdx.x] = table[threadIdx.x]; // HERE
}

int main() {
#ifdef FIXED
    look_up<<<1, 4>>>();
#else
    look_up<<<1, 5>>>();
#endif
}
