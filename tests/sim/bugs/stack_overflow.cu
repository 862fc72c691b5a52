__device__ int result;

// clang-format off
__device__ int depth(int n) { volatile int own = n; return n == 0 ? 0 : depth(n - 1) + own; } // HERE
// clang-format on

__global__ void descend(int n) {
    result = depth(n);
}

int main() {
#ifdef FIXED
    descend<<<1, 1>>>(10);
#else
    descend<<<1, 1>>>(-1);
#endif
}
