#include "grid.cuh"

#include "common/cuda_check.h"

size_t grid_bytes(int n) {
    return paged_node_count(n) * sizeof(Sums) + page_flag_bytes(n);
}

Grid create_grid(int n) {
    Grid grid = {NULL, NULL, 1};
    CUDA_CHECK(cudaMalloc(&grid.nodes, paged_node_count(n) * sizeof(Sums)));
    CUDA_CHECK(cudaMalloc(&grid.touched, page_flag_bytes(n)));
    CUDA_CHECK(cudaMemset(grid.nodes, 0, paged_node_count(n) * sizeof(Sums)));
    CUDA_CHECK(cudaMemset(grid.touched, 0, page_flag_bytes(n)));
    return grid;
}

void destroy_grid(Grid grid) {
    CUDA_CHECK(cudaFree(grid.nodes));
    CUDA_CHECK(cudaFree(grid.touched));
}
