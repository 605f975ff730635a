#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "model/ids.hpp"

namespace grader::app {

/// The people that a list is narrowed to, as by a section. With nothing, it takes everyone.
struct Among {
  std::optional<std::vector<PersonId>> people;

  bool takes(PersonId person) const { return !people || std::ranges::count(*people, person) > 0; }
};

}  // namespace grader::app
