// With this folder on the include path, "book.h" and "../common/book.h" both lead here.
#include "../book.h"
