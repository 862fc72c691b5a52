#ifdef FIXED
__managed__ int setting;
#else
__device__ int setting; // HERE
#endif

int main() {
    setting = 7; // HERE
}
