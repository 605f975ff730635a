#include "model/language.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader {

bool Language::takes(const fs::path& file) const {
  return std::ranges::count(extensions, lowercase(file.extension().string())) > 0;
}

}  // namespace grader
