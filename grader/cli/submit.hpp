#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace grader {

struct SubmitOptions {
  std::string problem;
  std::vector<std::string> files;
  std::optional<std::string> user;
  std::string language;
  bool all_tests = false;
  bool no_wait = false;
  std::optional<std::string> server;
  std::optional<std::string> class_path;
};

/// 3 if the verdict is JE, else 1 if it is not AC, else 0; or `so_far` if that is higher.
ExitCode worst_of(ExitCode so_far, const Report& report);

/// `submit` in its three forms.
ExitCode submit_here(Context& context, const SubmitOptions& options);
ExitCode submit_class(Context& context, const SubmitOptions& options);
ExitCode submit_remote(Context& context, const SubmitOptions& options);

}  // namespace grader
