#pragma once

#include <memory>
#include <string>
#include <vector>

#include "catalog/config.hpp"
#include "judge/toolchain.hpp"
#include "judge/workspace.hpp"
#include "model/program.hpp"
#include "sandbox/sandbox.hpp"

namespace grader {

/// A program that is ready to run, or the reason why it is not.
struct Build {
  const Language* language = nullptr;
  bool succeeded = false;
  std::string log;      ///< Harmless text.
  std::string message;  ///< Names the limit, if the compiler hit one.
  std::string toolchain;
  fs::path folder;
  std::string main_file;
  std::shared_ptr<FileLock> in_use;  ///< Keeps the folder in the cache.
};

/// Compiles in the sandbox, through a cache under DATA/builds. Safe for several threads.
class Builder {
 public:
  Builder(const Config& config, Sandbox& sandbox, Toolchains& toolchains,
          const Workspace& workspace)
      : config_(config), sandbox_(sandbox), toolchains_(toolchains), workspace_(workspace) {}

  /// A program that does not compile is a value. The judge's own trouble is an exception.
  Build build(const Program& program);

 private:
  void compile(const Program& program, const fs::path& folder, Build& build);
  void trim_cache() const;

  const Config& config_;
  Sandbox& sandbox_;
  Toolchains& toolchains_;
  const Workspace& workspace_;
};

/// Changes with the program's language and with the name or content of any file.
std::string digest_of(const Program& program);

}  // namespace grader
