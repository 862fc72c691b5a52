// How the grid lies in memory, from the second rung on. It is cut into pages of 4x4x4 nodes, and
// each page is one piece of a kilobyte. So nodes that are near each other along any axis are near
// in memory too, and empty space can be skipped a page at a time.
#pragma once

#include <cuda_runtime.h>

#include "../model/transfer.h"

enum { PAGE = 4, PAGE_NODES = PAGE * PAGE * PAGE };

// The last page may stick out of the grid. No particle reaches the nodes out there.
static __host__ __device__ __forceinline__ unsigned pages_along(unsigned n) {
    return (n + PAGE - 1) / PAGE;
}

static __host__ __device__ __forceinline__ size_t page_count(int n) {
    return node_count(pages_along(n));
}

static __host__ __device__ __forceinline__ size_t paged_node_count(int n) {
    return page_count(n) * PAGE_NODES;
}

// Of the page that holds node (i, j, k). 32 bits are enough for 1024^3, and cheaper than 64.
static __device__ __forceinline__ unsigned page_number(int n, unsigned i, unsigned j, unsigned k) {
    return (i / PAGE * pages_along(n) + j / PAGE) * pages_along(n) + k / PAGE;
}

static __device__ __forceinline__ unsigned place_in_page(unsigned i, unsigned j, unsigned k) {
    return (i % PAGE * PAGE + j % PAGE) * PAGE + k % PAGE;
}

static __device__ __forceinline__ unsigned node_number(int n, unsigned i, unsigned j, unsigned k) {
    return page_number(n, i, j, k) * PAGE_NODES + place_in_page(i, j, k);
}

// And back again.
static __device__ __forceinline__ int3 corner_of_page(int n, unsigned page) {
    unsigned side = pages_along(n);
    return make_int3(page / side / side * PAGE, page / side % side * PAGE, page % side * PAGE);
}

static __device__ __forceinline__ int3 node_in_page(int3 corner, unsigned place) {
    return make_int3(corner.x + place / (PAGE * PAGE), corner.y + place / PAGE % PAGE,
                     corner.z + place % PAGE);
}

static __device__ __forceinline__ int3 node_with_number(int n, unsigned number) {
    return node_in_page(corner_of_page(n, number / PAGE_NODES), number % PAGE_NODES);
}
