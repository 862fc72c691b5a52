// The tile of sums that 7_rotated.cu explains: cubes of 3x3x3 nodes, each cube in one row of the 32
// banks, and for each lane an order of its own in which to visit them.
#pragma once

#include "sum_tile.cuh"

struct __align__(16) CubeTile {
    enum { BANKS = 32, PLANE = 27 * BANKS + 8 }; // the 8 keeps flush_sums' four lanes apart
    int words[4 * PLANE];

    // Cubes, banks and lanes are all numbered in base 3, with a digit for each axis.
    static __device__ __forceinline__ unsigned place_value(int axis) {
        return axis == 0 ? 9 : axis == 1 ? 3 : 1;
    }

    static __device__ __forceinline__ unsigned slot(int axis, unsigned node) {
        return (node / 3 * BANKS + node % 3) * place_value(axis);
    }

    // The same in one instruction, which picks a byte from the table 0, 1, 2, 32, 33, 34, 64, 65.
    static __device__ __forceinline__ unsigned look_up_slot(int axis, unsigned node) {
        return __byte_perm(0x20020100, 0x41402221, node) * place_value(axis);
    }

    // Start at the node whose remainder is this lane's digit, and go round from there.
    static __device__ __forceinline__ Visit visit(int axis, Spline s, unsigned corner, int turn) {
        // Any 32 numbers in a row would do, and the compiler keeps the digits of these in
        // registers.
        unsigned digit = (blockIdx.x * JOB_THREADS + threadIdx.x) / place_value(axis) % 3;
        // The constant is 1, 2, 0, 1, 2, 0... in hex digits from the right. Shifted, its last three
        // say which of the stencil's nodes each turn visits. The corner is at most 5.
        unsigned order = (unsigned)(0x1021021021ULL >> 4 * (digit + 5 - corner));
        unsigned first = order & 7;
        unsigned node = (order + 0x111 * corner) >> 4 * turn & 7; // in the tile
        // Not s.w[...]: registers have no addresses, so an index must be known when compiling.
        float weight = first == 0   ? s.w[turn]
                       : first == 1 ? s.w[(turn + 1) % 3]
                                    : s.w[(turn + 2) % 3];
        return visit_to(node, s.f + (float)corner, weight, look_up_slot(axis, node));
    }
};
