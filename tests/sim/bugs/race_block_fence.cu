__device__ int lock, total;

__global__ void add() {
    while (atomicCAS(&lock, 0, 1) != 0) {
    }
    total += 1; // HERE
    __threadfence_block();
    atomicExch(&lock, 0);
}

int main() {
#ifdef FIXED
    add<<<1, 40>>>();
#else
    add<<<2, 40>>>();
#endif
}
