// The answer in plain C. One addition has one right result, so no error is allowed.
#include "vector_add.h"

#include <math.h>

Check check_sums(Vectors vectors, double *max_error) {
    size_t wrong = 0;
    double worst = 0;
    double magnitude = 0;
#pragma omp parallel for reduction(+ : wrong) reduction(max : worst, magnitude)
    for (size_t i = 0; i < vectors.n; i++) {
        double expected = (float)((double)vectors.a[i] + vectors.b[i]);
        if (vectors.c[i] != expected) { // True of NaN too, which is what an unwritten c[i] holds.
            wrong++;
            worst = fmax(worst, isnan(vectors.c[i]) ? INFINITY : fabs(vectors.c[i] - expected));
        }
        magnitude = fabs(expected) > magnitude ? fabs(expected) : magnitude;
    }
    *max_error = worst;
    return (Check){
        .checked = "all",
        .ok = wrong == 0,
        .error = magnitude > 0 ? worst / magnitude : worst,
        .wrong = wrong,
    };
}
