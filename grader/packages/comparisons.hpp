#pragma once

#include <string_view>

#include "base/fd.hpp"
#include "model/problem.hpp"

namespace grader {

/// A way to compare an output with its answer that a person can choose by name.
struct OutputComparison {
  std::string_view name;
  std::string_view checker;
  std::string_view flags;
  std::string_view in_words;  ///< Follows "output is compared".
  bool ignores_prompts = false;

  CheckerSpec spec() const;
  /// Makes it the checker in the folder's problem.yaml.
  void write_to(const fs::path& folder) const;
};

inline constexpr std::string_view default_comparison = "text";

/// Throws InputError that lists the names.
OutputComparison comparison_named(std::string_view name, bool ignore_prompts = false);

/// Null if the checker is none of them, with or without prompts.
const OutputComparison* comparison_by(const CheckerSpec& checker);

bool ignores_prompts(const CheckerSpec& checker);

/// `checker` must be built in, and compare with an answer.
CheckerSpec ignoring_prompts(CheckerSpec checker);

/// Makes a built-in checker that of the folder's problem.yaml.
void write_checker(const CheckerSpec& checker, const fs::path& folder);

}  // namespace grader
