#include "cli/full/help.hpp"

#include <algorithm>
#include <limits>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "report/blocks.hpp"

namespace grader {
namespace {

/// docs/cli.md and the manual page have the same groups of commands.
constexpr std::string_view program_help =
    R"(An online judge: it compiles, runs and scores solutions.

  grader problems                List the problems
  grader run PROBLEM my.cpp      Try a solution on the samples
  grader submit PROBLEM my.cpp   Grade it, and print its report
  grader report                  Read the latest report again
  grader generate PROBLEM        Make new tests
  grader serve                   Start the site, for a class or a contest
  grader demo                    Look round a site with a made-up class

Commands (`grader COMMAND --help` has examples of each):
  Solving:           problems run submit report list stress check
  Setting problems:  new import verify generate rejudge problem push export
  Teaching:          course assignment grades failures comment regrade
                     similar strike suggestion
  Contests:          contest
  Running a judge:   serve demo doctor user backup restore platform
                     scoreboard audit worker precompile

)";

using HelpRows = std::vector<std::pair<std::string, std::string>>;

/// Names in one column, and what they mean in a second that wraps at 80 characters.
std::string help_section(std::string_view heading, const HelpRows& rows) {
  constexpr std::size_t line_width = 80;
  constexpr int any_number = std::numeric_limits<int>::max();
  if (rows.empty()) return "";
  std::size_t width = 0;
  for (const auto& row : rows) width = std::max(width, row.first.size() + 1);
  std::string text = fmt::format("{}:\n", heading);
  for (const auto& [name, meaning] : rows) {
    const std::string start = fmt::format("  {:{}} ", name, width);
    const Block lines = wrapped(meaning, any_number, static_cast<int>(line_width - start.size()));
    text += start + join(lines, '\n' + std::string(start.size(), ' ')) + '\n';
  }
  return text + '\n';
}

/// Such as "--user NAME" or "FILE...".
std::string usage_of(const Parameter& parameter) {
  if (!parameter.value_name.empty()) return parameter.name + ' ' + parameter.value_name;
  const bool is_list = std::holds_alternative<std::vector<std::string>*>(parameter.target);
  return is_list ? parameter.name + "..." : parameter.name;
}

HelpRows parameter_rows(const Command& command, bool options) {
  HelpRows rows;
  for (const Parameter& parameter : command.parameters) {
    if (parameter.is_option() == options) rows.emplace_back(usage_of(parameter), parameter.help);
  }
  return rows;
}

std::string usage_line(const std::vector<const Command*>& path) {
  std::string arguments;
  std::string options;
  bool has_more = false;
  for (const Parameter& parameter : path.back()->parameters) {
    if (parameter.required) {
      (parameter.is_option() ? options : arguments) += ' ' + usage_of(parameter);
    } else if (parameter.is_option()) {
      has_more = true;
    } else {
      arguments += fmt::format(" [{}]", usage_of(parameter));
    }
  }
  return fmt::format("Usage: {}{}{}{}\n\n", full_name(path), arguments, options,
                     has_more ? " [OPTIONS]" : "");
}

/// In the order of their examples, so that the common ones come first.
HelpRows subcommand_rows(const Command& command) {
  HelpRows rows;
  rows.reserve(command.subcommands.size());
  for (const Command& one : command.subcommands) rows.emplace_back(one.name, one.summary);
  const std::string examples = replaced(command.examples + '\n', "\n", " \n");
  std::ranges::sort(rows, {}, [&](const auto& row) {
    return examples.find(fmt::format("grader {} {} ", command.name, row.first));
  });
  return rows;
}

}  // namespace

std::string full_name(const std::vector<const Command*>& path) {
  std::string name;
  for (const Command* command : path) name.append(name.empty() ? "" : " ").append(command->name);
  return name;
}

std::vector<std::string> examples_of(const std::vector<const Command*>& path) {
  std::vector<std::string> examples;
  if (path.size() < 2) return examples;
  const std::string name = full_name(path) + ' ';
  for (const std::string_view line : split(path[1]->examples, '\n')) {
    if (fmt::format("{} ", line).find(name) != std::string::npos) examples.emplace_back(line);
  }
  return examples;
}

std::string help_text(const std::vector<const Command*>& path) {
  const Command& command = *path.back();
  HelpRows options = parameter_rows(command, true);
  if (path.size() == 1) {
    options.emplace_back("--version", "Print the version");
    return fmt::format(
        "{}{}Exit codes: 0 done or accepted, 1 not accepted, 2 bad input, 3 its own fault\n",
        program_help, help_section("Options", options));
  }

  constexpr std::size_t examples_of_a_group = 3;
  const bool is_group = !command.subcommands.empty();
  std::vector<std::string> examples = examples_of(path);
  if (is_group && examples.size() > examples_of_a_group) examples.resize(examples_of_a_group);
  std::string text = fmt::format("{}.\n\n  {}\n\n", command.summary, join(examples, "\n  "));
  if (!command.details.empty()) text += command.details + "\n\n";
  if (is_group) {
    return fmt::format("{}{}`{} COMMAND --help` has examples of each.\n", text,
                       help_section("Commands", subcommand_rows(command)), full_name(path));
  }
  return text + usage_line(path) + help_section("Arguments", parameter_rows(command, false)) +
         help_section("Options", options) +
         "It also takes --json, --data and --config: see `grader --help`.\n";
}

}  // namespace grader
