// Kernels with known memory traffic, for --profile and for Nsight Compute. Each makes one kind of
// request that matters, and runs as 2 blocks of 64 threads.
#include "expect.h"

__device__ float input[4096], output[128];
__device__ float4 wide_input[128];
__device__ int bins[32];
__constant__ float table[32];

template <int STRIDE, int OFFSET>
__global__ void strided() {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    output[i] = input[i * STRIDE + OFFSET];
}

__global__ void wide() {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 four = wide_input[i];
    output[i] = four.x + four.y + four.z + four.w;
}

// Odd lanes skip the odd turns, so counting each lane's own loads would mix up different turns.
__global__ void diverging(int turns) {
    float sum = 0;
#pragma unroll 1
    for (int turn = 0; turn < turns; turn++) {
        if (threadIdx.x % 2 == 0 || turn % 2 == 0) {
            sum += input[turn * 64 + threadIdx.x];
        }
    }
    output[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

static __device__ __forceinline__ void add_if_own(int turn, float *sum) {
    float value = input[turn];
    if (threadIdx.x % 8 != turn % 8) {
        return;
    }
    *sum += value + 1;
}

// Lanes return early at different turns, and then leave a second loop at different turns. They are
// together again for each load of the first, and for the store.
__global__ void rejoining(int turns) {
    float sum = 0;
    for (int turn = 0; turn < turns; turn++) {
        add_if_own(turn, &sum);
    }
    for (unsigned turn = 0; turn < threadIdx.x % 5; turn++) {
        sum *= sum;
    }
    output[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

template <int PITCH>
__global__ void column() {
    __shared__ float tile[64 * PITCH];
    tile[threadIdx.x * PITCH] = threadIdx.x;
    __syncthreads();
    output[blockIdx.x * blockDim.x + threadIdx.x] = tile[(63 - threadIdx.x) * PITCH];
}

template <int SHARERS>
__global__ void wide_shared() {
    __shared__ float4 tile[64];
    tile[threadIdx.x] = make_float4(threadIdx.x, 1, 2, 3);
    __syncthreads();
    float4 four = tile[(63 - threadIdx.x) / SHARERS];
    output[blockIdx.x * blockDim.x + threadIdx.x] = four.x * four.y + four.z * four.w;
}

template <int BINS, int STRIDE>
__global__ void colliding() {
    atomicAdd(&bins[threadIdx.x % BINS * STRIDE], 1);
}

template <int BINS, int STRIDE>
__global__ void colliding_shared() {
    __shared__ int counts[64];
    counts[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&counts[threadIdx.x % BINS * STRIDE], threadIdx.x);
    __syncthreads();
    output[blockIdx.x * blockDim.x + threadIdx.x] = counts[threadIdx.x];
}

template <int ADDRESSES>
__global__ void constant_reads() {
    output[blockIdx.x * blockDim.x + threadIdx.x] = table[threadIdx.x % ADDRESSES];
}

int main() {
    strided<1, 0><<<2, 64>>>();
    strided<1, 1><<<2, 64>>>();
    strided<2, 0><<<2, 64>>>();
    strided<32, 0><<<2, 64>>>();
    wide<<<2, 64>>>();
    diverging<<<2, 64>>>(4);
    rejoining<<<2, 64>>>(10);
    column<32><<<2, 64>>>();
    column<2><<<2, 64>>>();
    column<33><<<2, 64>>>();
    wide_shared<1><<<2, 64>>>();
    wide_shared<2><<<2, 64>>>();
    colliding<4, 8><<<2, 64>>>();
    colliding<4, 1><<<2, 64>>>();
    colliding<7, 3><<<2, 64>>>();
    colliding<32, 1><<<2, 64>>>();
    colliding_shared<4, 1><<<2, 64>>>();
    colliding_shared<32, 2><<<2, 64>>>();
    constant_reads<2><<<2, 64>>>();
    constant_reads<8><<<2, 64>>>();
    constant_reads<32><<<2, 64>>>();
    return verdict();
}
