#include "cli/full/usage_error.hpp"

#include <array>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/full/help.hpp"

namespace grader {
namespace {

/// Fair guesses whose spelling does not lead to the right command.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> guessed_commands{{
    {"grader version", "--version"},
    {"grader grade", "submit"},
    {"grader test", "run"},
    {"grader enroll", "course enroll"},
    {"grader problem list", "problems"},
    {"grader problem add", "new"},
    {"grader problem new", "new"},
    {"grader problem import", "import"},
}};

std::string unknown_option(const Invocation& invocation, const std::string& word) {
  std::vector<std::string> names{"--help"};
  if (invocation.path.size() == 1) names.emplace_back("--version");
  for (const Command* command : invocation.path) {
    for (const Parameter& parameter : command->parameters) {
      if (parameter.is_option()) names.push_back(parameter.name);
    }
  }
  const std::string name = word.substr(0, word.find('='));
  return fmt::format("unknown option \"{}\"{}", name, suggestion(name, names));
}

std::string hint_for_command(const Invocation& invocation, const std::string& word) {
  const std::string typed = full_name(invocation.path) + ' ' + word;
  for (const auto& [guess, meant] : guessed_commands) {
    if (guess == typed) return fmt::format(" (did you mean `grader {}`?)", meant);
  }
  std::vector<std::string> names;
  names.reserve(invocation.path.back()->subcommands.size());
  for (const Command& command : invocation.path.back()->subcommands) names.push_back(command.name);
  std::string hint = suggestion(word, names);
  if (!hint.empty() || invocation.path.size() == 1) return hint;
  return "; use one of " + join(names, ", ");
}

}  // namespace

std::string usage_error(const Invocation& invocation) {
  const std::string see = fmt::format("; see `{} --help`", full_name(invocation.path));
  const std::string word = invocation.unknown.value_or("");
  if (word.starts_with('-')) return unknown_option(invocation, word) + see;
  const Command& command = *invocation.path.back();
  if (invocation.unknown && !command.subcommands.empty()) {
    return fmt::format("unknown command \"{}\"{}{}{}{}", word, hint_for_command(invocation, word),
                       see, command.details.empty() ? "" : "\n", command.details);
  }
  const std::vector<std::string> examples = examples_of(invocation.path);
  return (invocation.unknown ? fmt::format("unexpected argument \"{}\"", word)
                             : invocation.mistake) +
         see + (examples.empty() ? "" : "\nFor example: " + examples.front());
}

}  // namespace grader
