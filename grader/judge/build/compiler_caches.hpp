#pragma once

#include <memory>
#include <optional>

#include "judge/build/toolchain.hpp"
#include "judge/cache_entry.hpp"

namespace grader {

/// What each language's `compiler_cache` makes, under DATA/compiler-caches: one folder for each
/// language, made of the toolchain's files alone. Safe for several threads and processes.
class CompilerCaches {
 public:
  struct Entry {
    fs::path folder;
    std::shared_ptr<const CacheEntry> in_use;
  };

  CompilerCaches(const Config& config, Runner& runner, const Workspace& workspace)
      : config_(config), runner_(runner), workspace_(workspace) {}

  /// Whether the language has a cache that its compile command and this toolchain would use.
  static bool suit(const Language& language);

  /// The cache for a build that is about to start. A missing one is made first if it is required,
  /// which may throw JudgeError.
  std::optional<Entry> for_build(const Language& language, const Toolchain& toolchain) const;

  /// Makes the cache, which takes seconds, unless it is there and whole. Throws JudgeError.
  Entry build(const Language& language, const Toolchain& toolchain) const;

  /// Has `grader precompile` make it, and does not wait: that may outlast this process.
  void build_in_background(const Language& language, const Toolchain& toolchain) const noexcept;

 private:
  fs::path folder_of(const Language& language, const Toolchain& toolchain) const;
  void fill(const Language& language, const fs::path& folder) const;

  const Config& config_;
  Runner& runner_;
  const Workspace& workspace_;
};

}  // namespace grader
