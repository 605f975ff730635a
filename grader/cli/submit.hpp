#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "model/program.hpp"
#include "model/report.hpp"

namespace grader {

struct SubmitOptions {
  std::string problem;
  std::vector<std::string> files;
  std::optional<std::string> user;
  std::string language;
  bool all_tests = false;
  bool no_wait = false;
  std::optional<std::string> to;
  std::optional<std::string> at;
  bool no_explain = false;
  /// Only the full program can read zips.
  std::function<std::vector<SourceFile>(Context&, const std::string& path)> read_zip;
};

/// `submit` of files on this machine. It fills `options`.
Command plain_submit_command(const std::shared_ptr<SubmitOptions>& options);

/// Throws InputError if no file is named, or if one is missing.
void require_files(const SubmitOptions& options);

/// 3 if the verdict is JE, else 1 if it is not AC, else 0; or `so_far` if that is higher.
ExitCode worst_of(ExitCode so_far, const Report& report);

}  // namespace grader
