#pragma once

namespace cudasim {

// Turns crashes into findings with a line, and stops the program after `timeout_seconds` unless 0.
void watch_program(double timeout_seconds);

} // namespace cudasim
