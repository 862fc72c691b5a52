__device__ char letters[8];

__global__ void fill() {
#ifdef FIXED
    letters[threadIdx.x] = (char)threadIdx.x;
#else
    letters[threadIdx.x % 7] = (char)threadIdx.x; // HERE
#endif
}

int main() {
    fill<<<1, 8>>>();
}
