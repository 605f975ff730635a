#pragma once

#include <string>

#include "catalog/config.hpp"
#include "judge/workspace.hpp"
#include "sandbox/runner.hpp"

namespace grader {

/// Whether a file matches one of the paths, in which `*` is a wildcard.
bool any_exists(const std::vector<fs::path>& patterns);

/// Whether the programs that the language's commands name, and what it `needs`, are on this
/// machine.
bool is_installed(const Language& language);

/// Throws InputError, naming the package to install, unless is_installed().
void require_installed(const Language& language);

/// What to do about a language that is not installed.
std::string how_to_install(const Language& language);

/// The request that runs one of the language's commands as a program, with its environment, its
/// readable paths, and the placeholders that depend on the limits filled in.
RunRequest request_in(const Language& language, const fs::path& folder,
                      const std::vector<std::string>& command, const Limits& limits);

struct Toolchain {
  std::string version;   ///< The first line that its version command prints.
  std::string identity;  ///< Changes with the toolchain's files and the language's settings.
};

/// Finds out which toolchains are installed. Safe for several threads.
class Toolchains {
 public:
  Toolchains(const Config& config, Runner& runner, const Workspace& workspace)
      : config_(config), runner_(runner), workspace_(workspace) {}

  /// Returns the language's toolchain. Throws JudgeError if that is missing or does not start.
  Toolchain of(const Language& language);

 private:
  std::string ask_version(const Language& language);

  const Config& config_;
  Runner& runner_;
  const Workspace& workspace_;
};

}  // namespace grader
