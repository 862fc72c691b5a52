__global__ void __launch_bounds__(128, 2) nothing() {}

int main() {
#ifdef FIXED
    nothing<<<1, 128>>>();
#else
    nothing<<<1, 256>>>(); // HERE
#endif
}
