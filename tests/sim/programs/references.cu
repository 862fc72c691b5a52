// A kernel's reference parameter is an address, which must lead to memory that it can reach.
#include "expect.h"

template <class A, class B>
struct Pair {
    A first;
    B second;
};

__global__ void set(Pair<int, int> &pair, int first, int second) {
    pair = {first, second};
}

__global__ void show(int slot, const Pair<int, int> &pair) {
    answers[slot] = 10 * pair.first + pair.second;
}

template <class T>
__global__ void add(Pair<T, T> amounts, T &to, const T &more) {
    to += amounts.first + more;
}

__global__ void twice(int &number, int times = 2) {
    number *= times;
}

__global__ void twice(int number, int slot, int times) {
    answers[slot] = number * times;
}

int main() {
    Pair<int, int> *pair;
    EXPECT(cudaMalloc(&pair, sizeof *pair), cudaSuccess);
    set<<<1, 1>>>(*pair, 1, 2);
    show<<<1, 1>>>(0, *pair);
    add<<<1, 1>>>(Pair<int, int>{4, 0}, pair->first, pair->second);
    twice<<<1, 1>>>(pair->second);
    show<<<1, 1>>>(1, *pair);
    int on_host = 21;
    twice<<<1, 1>>>(on_host, 2, 2);
    EXPECT(answer(2), 42);
    EXPECT(answer(0), 12);
    EXPECT(answer(1), 74);
    EXPECT(cudaFree(pair), cudaSuccess);
    return verdict();
}
