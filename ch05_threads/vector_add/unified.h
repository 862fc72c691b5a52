// Unified memory: one pointer serves host and device, and the driver moves each page to the side
// that touches it.
#pragma once

#include "settings.h"

#include "common/report.h"

// Exits with 3 if the vectors would take more than a quarter of the device's free memory.
Vectors unified_allocate(const Settings *settings);

// Adds `cold_us` and `warm_us` to a row that has been timed with its pages on the device.
void unified_time_cold(Row *row, AddLauncher *launch, Vectors vectors, const Settings *settings);
