#pragma once

#include <functional>
#include <string>
#include <vector>

#include "term.hpp"

namespace grader::bench {

/// One thing that a person does.
struct Case {
  std::string name;
  /// False if a term has no such page, or not for that reader.
  std::function<bool(const Term&)> run;
  bool repeats = false;  ///< It changes nothing, so it may be timed again.
  std::function<void(const Term&)> prepare;
};

/// In order: some leave what later ones show. The pages come from the site's own table of routes.
std::vector<Case> all_cases();

}  // namespace grader::bench
