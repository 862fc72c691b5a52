// With this folder on the include path, "cpu_bitmap.h" and "../common/cpu_bitmap.h" both lead here.
#include "../cpu_bitmap.h"
