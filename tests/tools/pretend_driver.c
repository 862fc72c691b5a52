// A libcuda.so.1 that claims a working GPU and CUDA 11.2, and can do nothing else.

int cuInit(unsigned flags) {
    return flags == 0 ? 0 : 1;
}

int cuDriverGetVersion(int *version) {
    *version = 11020;
    return 0;
}
