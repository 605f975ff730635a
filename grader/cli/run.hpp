#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cli/command.hpp"

namespace grader {

struct TrialOptions {
  std::string problem;
  std::string file;
  std::optional<std::string> input;
  std::string language;
};

/// That of --input, as the tests are: UTF-8, with LF after every line.
std::optional<std::string> read_trial_input(const TrialOptions& options);

/// `run` as far as it is given a problem.
Command plain_run_command(const std::shared_ptr<TrialOptions>& options);

}  // namespace grader
