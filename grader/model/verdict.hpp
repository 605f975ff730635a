#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader {

enum class Verdict {
  accepted,
  wrong_answer,
  time_limit,
  memory_limit,
  output_limit,
  runtime_error,
  compile_error,
  judge_error,
  skipped,
};

/// "AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE", "SKIPPED".
std::string_view code_of(Verdict verdict);

/// "Accepted", "Wrong answer", …
std::string_view title_of(Verdict verdict);

/// The verdict with this code, in any case. Throws InputError if there is none.
Verdict parse_verdict(std::string_view code);

std::vector<std::string> codes_of(const std::vector<Verdict>& verdicts);

}  // namespace grader
