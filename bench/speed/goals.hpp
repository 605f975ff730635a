#pragma once

#include <cstddef>

namespace grader::bench {

/// Prints the table of speed goals in docs/performance.md, with rushes of `size` solutions.
void goals(std::size_t size);

}  // namespace grader::bench
