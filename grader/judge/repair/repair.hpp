#pragma once

#include <functional>
#include <optional>

#include "judge/explain/diagnosis.hpp"
#include "judge/problem_tools.hpp"

namespace grader {

/// Looks for a small change that makes the program pass, and for a statement that prints the wrong
/// text, for up to Config::diagnosis_time. `may_go_on` is as for diagnose().
std::optional<Cause> find_repair(ProblemTools& tools, const DiagnosisRequest& request,
                                 const std::function<bool()>& may_go_on);

}  // namespace grader
