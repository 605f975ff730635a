#include "checkers/checker.hpp"

#include <algorithm>

#include "checkers/built_in.hpp"
#include "checkers/message.hpp"
#include "checkers/prompts.hpp"

namespace checkers {
namespace {

void take_no_flags(const std::vector<std::string>& flags) {
  if (!flags.empty()) {
    throw BadTask(text("this checker takes no flags, but got ", in_quotes(flags.front())));
  }
}

void take_no_other_flags(const std::vector<std::string>& flags) {
  if (!flags.empty()) {
    throw BadTask(text("this checker takes no flags but ", ignore_prompts_flag, ", and got ",
                       in_quotes(flags.front())));
  }
}

std::vector<std::string> own_flags(std::vector<std::string> flags) {
  flags.erase(std::remove(flags.begin(), flags.end(), ignore_prompts_flag), flags.end());
  return flags;
}

/// A checker that compares with an answer, and takes ignore_prompts_flag beside its own flags.
template <auto Check, auto CheckFlags = take_no_other_flags>
Checker comparing(std::string_view name, int version) {
  const auto check = [](const Task& task) {
    const Task own{task.input, task.output, task.answer, own_flags(task.flags)};
    return own.flags == task.flags ? Check(own) : check_ignoring_prompts(own, Check);
  };
  return {name, version, true, check,
          [](const std::vector<std::string>& flags) { CheckFlags(own_flags(flags)); }};
}

}  // namespace

const std::vector<Checker>& all_checkers() {
  static const std::vector<Checker> checkers = {
      {"attack-map", 1, false, check_attack_map, take_no_flags},
      {"domination", 1, false, check_domination, take_no_flags},
      comparing<check_exact>("exact", 1),
      comparing<check_lines>("lines", 1),
      {"pooks", 1, false, check_pooks, take_no_flags},
      comparing<check_text>("text", 1),
      comparing<check_tokens, check_token_flags>("tokens", 1),
  };
  return checkers;
}

const Checker* find_checker(std::string_view name) {
  for (const Checker& checker : all_checkers()) {
    if (checker.name == name) return &checker;
  }
  return nullptr;
}

}  // namespace checkers
