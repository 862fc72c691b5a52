// The ways in which people write launches and declarations.
#include "cuda_runtime.h"
#include "device_launch_parameters.h"
#include "expect.h"

#include <algorithm>
#include <iostream>
#include <memory>
#include <vector>

using namespace std;

#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)

__shared__ int at_file_scope[2];
__constant__ float weights[2] = {0.5f, 4}, bias;
__device__ const int primes[] = {2, 3, 5};

struct Pair {
    int a, b;
    __host__ __device__ Pair operator+(Pair other) const {
        return {a + other.a, b + other.b};
    }
};

template <class T, int N>
struct Row {
    T at[N];
};

__global__ void put(int value, const int *unused = nullptr) {
    answers[0] = unused == nullptr ? value : -1;
}

__global__ void put_pair(Pair pair) {
    answers[0] = (pair + pair).b;
}

namespace shapes {
template <int N, class T>
__global__ void scaled(T value, const int *unused) {
    answers[0] = unused == nullptr ? (int)(N * value) : -1;
}
} // namespace shapes

__global__ void overloaded(int) {
    answers[0] = 1;
}

__global__ void overloaded(float) {
    answers[0] = 2;
}

__global__ void count_threads() {
    int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    answers[block * 12 + thread] = block * 12 + thread;
}

template <class T>
__global__ void __launch_bounds__(2) declare() {
    static __shared__ T first[2], *pointer;
    __shared__ __align__(16) volatile int flag;
    __shared__ Row<T, 2> row;
    extern __shared__ int dynamic[];
    int own = threadIdx.x;
    first[own] = row.at[own] = dynamic[own] = at_file_scope[own] = own + 1;
    if (own == 1) {
        pointer = first;
        flag = 100;
    }
    __syncthreads();
    auto other = [=] {
        return pointer[1 - own] + row.at[1 - own] + dynamic[1 - own];
    };
    answers[own] = other() + at_file_scope[1 - own] + flag + weights[1] * bias + primes[own];
}

// As the book's lock: the host makes one copy for the launch, and the threads make none.
static int destroyed;

struct Counted {
    int value;
    ~Counted() {
        destroyed++;
    }
};

__global__ void take(Counted counted) {
    answers[threadIdx.x] = counted.value++;
}

__global__ void own_storage() {
    static int calls;
    static __device__ int more_calls;
    __shared__ float sine, cosine;
    int *heap = new int[2];
    heap[1] = atomicAdd(&calls, 1) + atomicAdd(&more_calls, 1);
    sincosf(0, &sine, &cosine);
    atomicAdd(&answers[9], heap[1] + (int)(sine + cosine));
    delete[] heap;
}

static void check_objects() {
    Counted counted = {6};
    take<<<1, 4>>>(counted);
    EXPECT(answer(3), 6);
    EXPECT(destroyed <= 2, true);
    own_storage<<<4, 1>>>();
    EXPECT(answer(9), 16);
}

static void check_spellings() {
    int calls = 0;
    // clang-format off
    put << <1, 1 >> > (++calls);
    EXPECT(answer(0) + calls, 2);
    if (calls == 0) put<<<1, 1>>>(3); else put
        <<< 8 >> 3,
            max(1, 0) >>>
        (4, NULL);
    // clang-format on
    EXPECT(answer(0), 4);
    LAUNCH(put, 5, 0);
    EXPECT(answer(0), 5);
    put_pair<<<1, 1>>>({1, 3});
    EXPECT(answer(0), 6);
    ::shapes::scaled<(4 > 3) + 1><<<1, 1>>>(3.5f, NULL);
    EXPECT(answer(0), 7);
    overloaded<<<1, 1>>>(1.0f);
    EXPECT(answer(0), 2);
    vector<void (*)(Pair)> table = {put_pair};
    table[0]<<<1, 1>>>(Pair{0, *make_shared<int>(4)});
    EXPECT(answer(0), 8);
    EXPECT(string("a<<<1, 1>>>() __shared__").size(), 24);
}

int main() {
    check_objects();
    check_spellings();
    count_threads<<<dim3(2, 3, 2), dim3(3, 2, 2)>>>();
    for (int i = 0; i < 144; i++) {
        EXPECT(answer(i), i);
    }
    float two = 2;
    cudaMemcpyToSymbol(bias, &two, sizeof two);
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    declare<long long><<<1, 2, 2 * sizeof(int), stream>>>();
    cudaStreamSynchronize(stream);
    cudaStreamDestroy(stream);
    EXPECT(answer(0), 8 + 100 + 8 + 2);
    EXPECT(answer(1), 4 + 100 + 8 + 3);
    cout << "C++ streams work" << endl;
    return verdict();
}
