__device__ float4 winner;

__global__ void store() {
#ifdef FIXED
    if (threadIdx.x == 0)
#endif
    {
        winner = make_float4(threadIdx.x, 0, 0, 0); // HERE
    }
}

int main() {
    store<<<1, 2>>>();
}
