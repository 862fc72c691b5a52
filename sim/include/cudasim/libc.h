// The C library as nvcc provides it, with the calls that mean something else in a kernel sent to
// the simulator. The renaming must come before the library's own declarations.
#pragma once

#include <stddef.h>
#include <sys/types.h>

extern "C" {
__attribute__((noreturn)) void __assert_fail(const char *, const char *, unsigned,
                                             const char *) noexcept asm("cudasim_assert_fail");
clock_t clock() noexcept asm("cudasim_clock");
#ifdef __SANITIZE_THREAD__
void *memcpy(void *__restrict, const void *__restrict, size_t) noexcept asm("cudasim_memcpy");
void *memmove(void *, const void *, size_t) noexcept asm("cudasim_memmove");
void *memset(void *, int, size_t) noexcept asm("cudasim_memset");
void *malloc(size_t) noexcept asm("cudasim_malloc");
void free(void *) noexcept asm("cudasim_free");
void sincosf(float, float *, float *) noexcept asm("cudasim_sincosf");
void sincos(double, double *, double *) noexcept asm("cudasim_sincos");
float modff(float, float *) noexcept asm("cudasim_modff");
float frexpf(float, int *) noexcept asm("cudasim_frexpf");
#endif
}

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>
#include <type_traits>
