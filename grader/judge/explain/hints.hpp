#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "catalog/config.hpp"
#include "catalog/diagnosis_rules.hpp"
#include "judge/explain/own_source.hpp"

namespace grader {

/// Returns a cause if the source looks like exactly one other language, and not like `chosen`.
std::optional<Cause> other_language(const Config& config, const Language& chosen,
                                    const DiagnosisRules& rules, const OwnSource& source);

/// The same for a program that has not been built: one cause, or none.
std::vector<Cause> language_hint(const Config& config, const Program& program);

/// Words that stand in quotes in a source.
struct QuotedText {
  std::string text;
  SourceLine line;
};

/// Returns the source's quoted texts that the output has and the answer lacks, the longest first.
std::vector<QuotedText> stray_texts(const OwnSource& source, std::string_view output,
                                    std::string_view answer);

/// Returns a cause if `accepts` takes the output once the stray texts, or the lines that hold them,
/// are removed.
std::optional<Cause> extra_output(const OwnSource& source, const std::vector<QuotedText>& stray,
                                  const std::string& output,
                                  const std::function<bool(const std::string&)>& accepts);

}  // namespace grader
