#include "request.h"

#if __has_include("ladder_version.h")
#include "ladder_version.h"
#else
#define LADDER_VERSION "unknown"
#endif

const char cudasim_version[] = LADDER_VERSION;
