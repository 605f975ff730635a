#pragma once

#include <memory>
#include <vector>

#include "base/temp_folder.hpp"
#include "judge/judge.hpp"

// For solutions that write files or start processes. docs/sandbox.md says what bounds them.
namespace grader {

/// Lets the program write up to `limits.files` in `folder`, which becomes its working, home and
/// temporary folder, and start processes, which count as threads. The folder serves one test run.
RunRequest in_scratch(RunRequest request, const fs::path& folder);

struct ScratchRun {
  RunResult result;
  /// The working folder as the program left it. The program cannot make links, but it chose the
  /// names and sizes.
  std::unique_ptr<TempFolder> folder;
};

/// Runs the program fairly in a copy of the request's folder, and each attempt in a fresh one. The
/// copy gains the files of `added` and loses those named in `removed`. The caller makes all these
/// names safe.
ScratchRun run_in_scratch(Judge& judge, const RunRequest& request,
                          const std::vector<SourceFile>& added = {},
                          const std::vector<std::string>& removed = {});

}  // namespace grader
