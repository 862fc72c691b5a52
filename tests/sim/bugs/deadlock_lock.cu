__device__ int lock;

__global__ void take() {
    while (atomicCAS(&lock, 0, 1) != 0) { // HERE
    }
#ifdef FIXED
    atomicExch(&lock, 0);
#endif
}

int main() {
    take<<<4, 2>>>();
}
