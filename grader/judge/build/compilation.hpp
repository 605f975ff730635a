#pragma once

#include <optional>
#include <string>

#include "judge/build/headers.hpp"
#include "judge/build/layout.hpp"
#include "sandbox/runner.hpp"

namespace grader {

struct CompileRequest {
  const Language& language;
  const Layout& layout;
  fs::path folder;  ///< Made afresh. It ends up with the sources and what was built from them.
  Limits limits;
  std::optional<Precompiled> precompiled_headers;
  std::optional<fs::path> compiler_cache;
  /// As Task::made. In a named profile, the profile's own command compiles the sources that the
  /// Makefile would use.
  std::optional<std::string> made;
  std::optional<Bytes> log;  ///< As in BuildOptions.
  bool may_blame_host = true;
};

struct Compilation {
  bool succeeded = false;
  std::string log;      ///< Harmless text.
  std::string message;  ///< Why it failed, where the log does not say: a limit, mostly.
  std::string main;     ///< What {main} stands for in the run command.
};

/// Runs the language's compile command in the sandbox. The judge's own trouble is an exception.
Compilation compile(Runner& runner, const CompileRequest& request);

}  // namespace grader
