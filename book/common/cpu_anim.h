// With this folder on the include path, "cpu_anim.h" and "../common/cpu_anim.h" both lead here.
#include "../cpu_anim.h"
