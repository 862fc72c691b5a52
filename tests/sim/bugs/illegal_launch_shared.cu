template <int COUNT>
__device__ void use_more() {
    __shared__ float more[COUNT];
    more[threadIdx.x] = 0;
}

__global__ void fill() {
    __shared__ float tile[8192];
    tile[threadIdx.x] = 0;
#ifdef FIXED
    use_more<4096>();
#else
    use_more<4097>();
#endif
}

int main() {
    fill<<<4, 32>>>(); // HERE
}
