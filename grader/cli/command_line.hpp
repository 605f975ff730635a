#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace grader {

/// What a command line asks for, as far as it could be read.
struct Invocation {
  enum class Kind { run, help, version };

  Kind kind = Kind::run;
  std::vector<const Command*> path;    ///< The program, then each command that was named.
  std::optional<std::string> unknown;  ///< A word that the last command of `path` does not take.
  std::string mistake;                 ///< Anything else that is wrong.
};

/// This program's commands, with the values that the arguments give to their parameters.
class CommandLine {
 public:
  explicit CommandLine(const std::vector<std::string>& arguments);
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;

  const Invocation& invocation() const { return invocation_; }
  /// Whether the arguments are a whole, valid call of a command.
  bool can_run() const;
  ExitCode run() const;

 private:
  GlobalOptions options_;
  Command program_;
  Invocation invocation_;
};

/// Turns what `work` throws into a message and an exit code.
ExitCode with_errors_told(const std::function<ExitCode()>& work);

/// Does and prints nothing unless the arguments are a valid call of one of this program's commands.
std::optional<ExitCode> run_if_understood(const std::vector<std::string>& arguments);

/// Such as "0.3.0".
const char* program_version();

/// A number from 0 to 2^63 - 1. Anything else is an InputError that names `what`.
std::int64_t parse_whole_number(std::string_view text, std::string_view what);

}  // namespace grader
