#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cli/context.hpp"
#include "cli/output.hpp"

namespace grader {

enum class ExitCode { done = 0, rejected = 1, bad_input = 2, our_fault = 3 };

/// A flag ("--all"), an option ("--user") or a positional argument ("PROBLEM").
struct Parameter {
  using Target = std::variant<bool*, std::string*, std::optional<std::string>*,
                              std::optional<std::int64_t>*, std::vector<std::string>*>;

  std::string name;
  Target target;
  std::string help;
  std::string value_name;  ///< The NAME of "--user NAME".
  bool required = false;

  bool is_option() const { return name.starts_with("--"); }
};

/// commands/NAME.cpp defines `Command NAME_command()`, and the build finds it. Add its name to
/// full/help.cpp. Every command takes --json, --config and --data without declaring them.
struct Command {
  std::string name;
  std::string summary;
  /// One a line, the most common first. A subcommand's examples stand among its parent's.
  std::string examples;
  std::string details;  ///< Follows the examples in --help.
  std::vector<Parameter> parameters;
  std::function<ExitCode(Context&)> run;  ///< Owns what the parameters point to.
  std::vector<Command> subcommands;
};

/// The commands that this program was linked with.
std::vector<Command> all_commands();

}  // namespace grader
