#pragma once

#include <string>

#include "timing.hpp"

namespace grader::bench {

/// A verdict on unit tests, against a plain run of their framework.
void unit_tests();

/// Of new solutions to a problem with 20 tests, of which one solution in three fails the last.
Figure time_unit_test_rush(const std::string& framework, std::size_t count);

}  // namespace grader::bench
