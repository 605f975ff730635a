#include "packages/comparisons.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "checkers/prompts.hpp"
#include "packages/own_folder.hpp"

namespace grader {
namespace {

constexpr std::array<OutputComparison, 5> output_comparisons{{
    {"text", "text", "", "as text: all must be equal but white space at the ends of lines"},
    {"lines", "lines", "", "line by line, ignoring the amount of space around words"},
    {"words", "tokens", "", "word by word, ignoring case, spacing and line breaks"},
    {"exact", "exact", "", "byte for byte"},
    {"numbers", "tokens", "float_tolerance 1e-6", "word by word, with numbers to within 0.000001"},
}};

}  // namespace

CheckerSpec OutputComparison::spec() const {
  const CheckerSpec plain{.built_in = std::string(checker), .flags = words_of(flags)};
  return ignores_prompts ? ignoring_prompts(plain) : plain;
}

void OutputComparison::write_to(const fs::path& folder) const {
  write_checker(spec(), folder);
}

OutputComparison comparison_named(std::string_view name, bool ignore_prompts) {
  const auto* found = std::ranges::find(output_comparisons, name, &OutputComparison::name);
  if (found != output_comparisons.end())
    return {found->name, found->checker, found->flags, found->in_words, ignore_prompts};
  throw InputError("the comparison is text, lines, words, exact or numbers, not \"{}\"",
                   preview(name, 40));
}

const OutputComparison* comparison_by(const CheckerSpec& checker) {
  std::vector<std::string> flags = checker.flags;
  std::erase(flags, checkers::ignore_prompts_flag);
  for (const OutputComparison& comparison : output_comparisons) {
    if (comparison.checker == checker.built_in && comparison.spec().flags == flags)
      return &comparison;
  }
  return nullptr;
}

bool ignores_prompts(const CheckerSpec& checker) {
  return !checker.program && std::ranges::count(checker.flags, checkers::ignore_prompts_flag) > 0;
}

CheckerSpec ignoring_prompts(CheckerSpec checker) {
  if (!ignores_prompts(checker)) checker.flags.emplace_back(checkers::ignore_prompts_flag);
  return checker;
}

void write_checker(const CheckerSpec& checker, const fs::path& folder) {
  set_problem_key(folder, "checker",
                  checker.flags.empty() ? checker.built_in
                                        : fmt::format("{{ name: {}, flags: {} }}", checker.built_in,
                                                      join(checker.flags, " ")));
}

}  // namespace grader
