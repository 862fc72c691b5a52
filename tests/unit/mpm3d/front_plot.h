// The dam-break plot of mpm3d/SCENES.md.
#pragma once

typedef struct {
    double time;  // t sqrt(2 g / a), for a column of width a
    double front; // in widths
} Front;

void write_front_plot(const char *path, const Front *simulated, int simulated_count,
                      const Front *measured, int measured_count);
