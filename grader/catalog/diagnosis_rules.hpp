#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/language.hpp"
#include "model/pattern.hpp"

namespace grader {

/// A text that a toolchain or a program prints, and what it means.
struct FaultRule {
  std::string kind;
  std::shared_ptr<const Pattern> match;
  std::string say;  ///< With {1} for the first group of the match, and so on.
};

/// What marks a source as being in a language.
struct LanguageSign {
  std::string name;
  std::shared_ptr<const Pattern> match;
};

/// The files that a language names under `diagnosis`. docs/extending.md describes the keys.
struct DiagnosisRules {
  std::vector<LanguageSign> signs;
  std::vector<FaultRule> faults;
  std::vector<FaultRule> warnings;
  std::vector<FaultRule> doubts;
  std::vector<FaultRule> compile_errors;
  /// Each of these may be null.
  std::shared_ptr<const Pattern> position, report, uncaught, frame, reading, writing;
  bool innermost_last = false;
  bool any_address_space = false;
  std::vector<std::string> addresses;          ///< A command that turns addresses into lines.
  std::optional<std::vector<fs::path>> edits;  ///< Files of edits, for the repair search.
};

/// Lists are joined in the files' order; of any other key the first counts. Throws InputError.
DiagnosisRules load_diagnosis_rules(const Language& language);

}  // namespace grader
