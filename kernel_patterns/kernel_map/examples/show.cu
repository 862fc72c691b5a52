// Moves the examples' arrays to the device and back, and prints them.
#include "examples.h"

#include "common/common.h"

#include <stdio.h>

static int count_of(dim3 shape) {
    return (int)(shape.x * shape.y * shape.z);
}

float *device_array(dim3 shape) {
    float *on_device = NULL;
    CUDA_CHECK(cudaMalloc(&on_device, count_of(shape) * sizeof(float)));
    device_poison(on_device, count_of(shape) * sizeof(float));
    return on_device;
}

float *device_copy_of(const float *values, dim3 shape) {
    float *on_device = device_array(shape);
    size_t bytes = count_of(shape) * sizeof(float);
    CUDA_CHECK(cudaMemcpy(on_device, values, bytes, cudaMemcpyHostToDevice));
    return on_device;
}

// Prints `count` values as lists of sides[level] lists, down to single rows at level 0.
static void print_nested(FILE *text, const double *values, int count, const int *sides, int level) {
    int part = count / sides[level];
    fputc('[', text);
    for (int first = 0; first < count; first += part) {
        fputs(first > 0 ? ", " : "", text);
        if (level == 0) {
            fprintf(text, "%g", values[first]);
        } else {
            print_nested(text, values + first, part, sides, level - 1);
        }
    }
    fputc(']', text);
}

static void report_example(const char *name, const double *values, dim3 shape) {
    const int sides[] = {(int)shape.x, (int)shape.y, (int)shape.z};
    int top_level = shape.z > 1 ? 2 : (int)(shape.y > 1);
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    print_nested(stream, values, count_of(shape), sides, top_level);
    fclose(stream);
    report_note("%-20s %s", name, text);
    free(text);
    fact_numbers(fact_group(report_extras(), "examples"), name, values, count_of(shape));
}

void show_and_free(const char *name, float *on_device, dim3 shape) {
    int count = count_of(shape);
    float *floats = (float *)host_alloc(count, sizeof(float));
    double *values = (double *)host_alloc(count, sizeof(double));
    CUDA_CHECK(cudaMemcpy(floats, on_device, count * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(on_device));
    for (int i = 0; i < count; i++) {
        values[i] = floats[i];
    }
    report_example(name, values, shape);
    free(floats);
    free(values);
}
