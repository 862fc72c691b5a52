#pragma once

#include <string>

namespace cudasim {

__attribute__((format(printf, 1, 2))) std::string format(const char *pattern, ...);

// As a JSON string. Bytes that are not UTF-8, such as a comment in GBK, become question marks.
std::string quoted(const std::string &text);

} // namespace cudasim
