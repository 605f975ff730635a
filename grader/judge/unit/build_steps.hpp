#pragma once

#include <string>
#include <vector>

#include "catalog/frameworks.hpp"
#include "judge/judge.hpp"

namespace grader {

/// Runs the steps of a framework's `build` command in the sandbox, and keeps what they make in the
/// cache of builds.
class BuildSteps {
 public:
  BuildSteps(Judge& judge, const Framework& framework);

  struct Step {
    std::vector<std::string> arguments;
    std::vector<SourceFile> files;  ///< What its folder starts with.
    std::vector<fs::path> readable;
    Limits limits;
  };

  /// Runs it in `folder`, which is left with what it made.
  Compilation run(const Step& step, const fs::path& folder) const;
  /// Like run(), but through the cache, which keeps only the steps that succeeded.
  BuildCache::Entry cached(const Step& step) const;

  /// Builds the part of the framework that is the same for every solution, using its own files
  /// among `tests` if there are any. Throws JudgeError, or ProblemError if those files are at
  /// fault.
  BuildCache::Entry kit(const std::vector<SourceFile>& tests) const;

  const Toolchain& toolchain() const { return toolchain_; }

 private:
  std::string key_of(const Step& step) const;

  Judge& judge_;
  const Framework& framework_;
  const Language& language_;
  const Toolchain toolchain_;
  const BuildCache cache_;
  std::string identity_;  ///< Changes with the toolchain, the framework and its driver.
};

}  // namespace grader
