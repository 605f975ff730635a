#pragma once

#include <algorithm>
#include <vector>

namespace grader::testing {

template <typename Value>
Value median(std::vector<Value> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

}  // namespace grader::testing
