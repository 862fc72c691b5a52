// Local arrays in every kind of declaration. --sanitize moves those that become pointers, and
// nothing that the program can see may change.
#include "expect.h"

template <class A, class B>
struct Pair {
    A first;
    B second;
};

struct Counted {
    int *destroyed;
    __device__ ~Counted() {
        ++*destroyed;
    }
};

struct Stack {
    int items[2] = {};
    int *top = items;
};

__host__ __device__ int sum(const int *values, int count) {
    int total = 0;
    for (int i = 0; i < count; i++) {
        total += values[i];
    }
    return total;
}

__host__ __device__ int on_either_side() {
    int digits[] = {1, 2, 3};
    return sum(digits, sizeof digits / sizeof *digits);
}

constexpr __host__ __device__ int at_compile_time() {
    int digits[2] = {4, 5};
    const int *last = &digits[1];
    return *last;
}
static_assert(at_compile_time() == 5, "");

__device__ int recursive(int depth) {
    int own[2] = {depth, 0};
    int *slot = &own[1];
    *slot = depth > 0 ? recursive(depth - 1) : 0;
    return sum(own, 2);
}

__device__ int with_jumps(int choice) {
    switch (choice) {
    case 0:
        int skipped[1];
    default:
        skipped[0] = 7;
        return sum(skipped, 1);
    }
}

__device__ int with_goto(int choice) {
    if (choice > 0) {
        goto done;
    }
    int skipped[1];
done:
    skipped[0] = 8;
    return sum(skipped, 1);
}

__device__ int declarators(int n) {
    int scalar = n, first[2] = {n, n}, *pointer = &scalar, second[2][2] = {{1, 2}, {3, 4}};
    int third[1] = {100}, *into_third = third;
    const int *rows[2] = {first, second[1]};
    const int **row = rows;
    Pair<int, char> pairs[2] = {{1000, 'a'}, {2000, 'b'}};
    for (const auto &pair : pairs) {
        scalar += pair.first;
    }
    return *pointer + sum(row[0], 2) + sum(row[1], 2) + *into_third;
}

__device__ int classes_and_lambdas() {
    struct Local {
        int members[2];
        __device__ int total() const {
            return sum(members, 2);
        }
    } local = {{1, 2}};
    int captured[1] = {10};
    auto by_value = [=] {
        return sum(captured, 1);
    };
    captured[0] = 20;
    int destroyed = 0;
    {
        Counted counted[2] = {{&destroyed}, {&destroyed}};
        for (Counted &one : counted) {
            *one.destroyed += 100;
        }
    }
    Stack stacks[1];
    Stack *stack = stacks;
    *stack->top = 1000;
    return local.total() + by_value() + destroyed + stack->items[0];
}

__device__ int wide_and_large(int n) {
    __align__(16) int wide[4] = {1, 2, 3, n};
    int large[8192];
    int *last = &large[8191];
    *last = ((int4 *)wide)->w;
    return sum(last, 1);
}

// Each thread's array outlives a barrier, at which the others make their own.
__global__ void use_locals(int one) {
    int own[1] = {(int)threadIdx.x};
    __syncthreads();
    if (sum(own, 1) == 5) {
        answers[0] = on_either_side();
        answers[1] = recursive(4 * one);
        answers[2] = with_jumps(one) + with_goto(one);
        answers[3] = declarators(one);
        answers[4] = classes_and_lambdas();
        answers[5] = wide_and_large(9 * one);
    }
}

int main() {
    use_locals<<<1, 8>>>(1);
    EXPECT(on_either_side(), 6);
    EXPECT(answer(0), 6);
    EXPECT(answer(1), 10);
    EXPECT(answer(2), 15);
    EXPECT(answer(3), 3110);
    EXPECT(answer(4), 1215);
    EXPECT(answer(5), 9);
    return verdict();
}
