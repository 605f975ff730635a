#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "catalog/config.hpp"
#include "judge/build/build_cache.hpp"
#include "judge/build/compiler_caches.hpp"
#include "judge/build/headers.hpp"
#include "judge/build/toolchain.hpp"
#include "judge/cache_entry.hpp"
#include "judge/workspace.hpp"
#include "model/program.hpp"
#include "sandbox/runner.hpp"

namespace grader {

struct CheckedBuild;

/// A program that is ready to run, or the reason why it is not.
struct Build {
  const Language* language = nullptr;  ///< In the profile that it was built in.
  bool succeeded = false;
  std::string log;      ///< Harmless text.
  std::string message;  ///< Names the limit, if the compiler hit one.
  std::string toolchain;
  fs::path folder;
  std::string main_file;                     ///< In Java, the class to start.
  std::shared_ptr<const CacheEntry> in_use;  ///< Keeps the folder in the cache.
  /// All that a solution to an output-only problem has, or the sources that unit tests import.
  std::vector<SourceFile> outputs;
  bool is_made = false;                         ///< By a Makefile. Then `main_file` itself is run.
  std::shared_ptr<const CheckedBuild> checked;  ///< Set if the problem has `check_memory`.
};

struct BuildOptions {
  std::string_view profile;      ///< One of the language's: see Language::find_profile().
  std::optional<Duration> time;  ///< Replaces the config's limit on compiling.
  /// It will be edited and built again, so its headers are worth precompiling.
  bool expects_edits = false;
  std::optional<std::string> made;  ///< As in Task.
  std::optional<Bytes> log;  ///< How much of the compiler's output to keep, if not the usual.
};

/// Compiles in the sandbox, through a cache under DATA/builds. Safe for several threads.
class Builder {
 public:
  Builder(const Config& config, Runner& runner, Toolchains& toolchains, const Workspace& workspace)
      : config_(config),
        runner_(runner),
        toolchains_(toolchains),
        workspace_(workspace),
        cache_(config, workspace),
        headers_(config, runner, workspace),
        compiler_caches_(config, runner, workspace) {}

  /// A program that does not compile gives a Build that says so. Only the judge's own trouble
  /// throws.
  Build build(const Program& program, const BuildOptions& options = {});

  bool is_building(std::thread::id thread);

  const Headers& headers() const { return headers_; }
  const CompilerCaches& compiler_caches() const { return compiler_caches_; }

 private:
  class Claim;

  BuildCache::Entry build_with(const Toolchain& toolchain, const Language& language,
                               const Program& program, const BuildOptions& options = {});
  void require_working(const Toolchain& toolchain, const Language& language);

  const Config& config_;
  Runner& runner_;
  Toolchains& toolchains_;
  const Workspace& workspace_;
  BuildCache cache_;
  Headers headers_;
  CompilerCaches compiler_caches_;
  std::mutex mutex_;
  std::condition_variable released_;
  std::map<std::string, std::thread::id> claimed_;
};

/// Returns the language of a solution, or of one of a problem's own programs. Throws InputError.
const Language& language_of(const Config& config, const Program& program);

/// The language's `self_test`, as a program.
Program self_test_of(const Language& language);

/// Returns a digest that changes with the program's language, and with any file's name or content.
std::string digest_of(const Program& program);

}  // namespace grader
