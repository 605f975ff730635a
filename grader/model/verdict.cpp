#include "model/verdict.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

struct VerdictName {
  std::string_view code, title;
};

/// In the order of the enumeration.
constexpr std::array<VerdictName, 9> verdict_names{{
    {"AC", "Accepted"},
    {"WA", "Wrong answer"},
    {"TLE", "Time limit exceeded"},
    {"MLE", "Memory limit exceeded"},
    {"OLE", "Output limit exceeded"},
    {"RTE", "Run-time error"},
    {"CE", "Compile error"},
    {"JE", "Judge error"},
    {"SKIPPED", "Skipped"},
}};

}  // namespace

std::string_view code_of(Verdict verdict) {
  return verdict_names.at(static_cast<std::size_t>(verdict)).code;
}

std::string_view title_of(Verdict verdict) {
  return verdict_names.at(static_cast<std::size_t>(verdict)).title;
}

Verdict parse_verdict(std::string_view code) {
  for (std::size_t i = 0; i < verdict_names.size(); ++i) {
    if (lowercase(verdict_names[i].code) == lowercase(code)) return static_cast<Verdict>(i);
  }
  throw InputError("unknown verdict \"{}\"; use AC, WA, TLE, MLE, OLE, RTE, CE or JE", code);
}

std::vector<std::string> codes_of(const std::vector<Verdict>& verdicts) {
  std::vector<std::string> codes(verdicts.size());
  std::ranges::transform(verdicts, codes.begin(), code_of);
  return codes;
}

}  // namespace grader
