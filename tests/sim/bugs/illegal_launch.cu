__global__ void nothing() {}

int main() {
#ifdef FIXED
    nothing<<<1, dim3(32, 32)>>>();
#else
    nothing<<<1, dim3(64, 32)>>>(); // HERE
#endif
}
