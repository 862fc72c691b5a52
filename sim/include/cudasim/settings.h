// What the driver compiles into a program. Programs themselves use <cudasim.h>.
#pragma once

struct CudasimSettings {
    int sanitize, profile;
    double timeout_seconds;
};

extern CudasimSettings cudasim_settings;
