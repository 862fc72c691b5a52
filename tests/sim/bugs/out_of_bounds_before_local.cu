__device__ int result;

__global__ void difference(int row) {
    const int table[2][2] = {{1, 2}, {3, 4}}; // HERE
    const int *start = table[row];
    result = start[0] - start[-1]; // HERE
}

int main() {
#ifdef FIXED
    difference<<<1, 1>>>(1);
#else
    difference<<<1, 1>>>(0);
#endif
}
