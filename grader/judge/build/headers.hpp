#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/build/includes.hpp"
#include "judge/build/toolchain.hpp"
#include "judge/cache_entry.hpp"

namespace grader {

struct Precompiled {
  fs::path folder;
  std::vector<std::string> flags;  ///< They make the compiler use it.
  bool is_complete = false;        ///< It has all the headers that were asked for.
  std::shared_ptr<const CacheEntry> in_use;
};

/// Sets of precompiled system headers, under DATA/headers. Safe for several threads and processes.
class Headers {
 public:
  Headers(const Config& config, Runner& runner, const Workspace& workspace)
      : config_(config), runner_(runner), workspace_(workspace) {}

  /// Returns the largest precompiled set that has only headers among `headers`. Any further header
  /// could hide a missing #include, or clash with a name in the source.
  std::optional<Precompiled> find(const Language& language, const Toolchain& toolchain,
                                  const HeaderSet& headers) const;

  /// Builds this set and the largest common one within it, unless they are there. Each takes a
  /// second or more. Throws JudgeError, or InputError for a header that cannot be precompiled.
  void build(const Language& language, const Toolchain& toolchain, const HeaderSet& headers) const;

  /// Calls build() for the language's `precompiled_header` and for all its common sets.
  void build_usual(const Language& language, const Toolchain& toolchain) const;

  /// Has `grader precompile` do build(), and does not wait: that may outlast this process.
  void build_in_background(const Language& language, const HeaderSet& headers) const noexcept;

 private:
  fs::path cache() const { return config_.data / "headers"; }
  fs::path attempt_file(const Language& language) const;
  void build_set(const Language& language, const Toolchain& toolchain,
                 const HeaderSet& headers) const;
  void compile(const Language& language, const HeaderSet& headers, const fs::path& folder) const;

  const Config& config_;
  Runner& runner_;
  const Workspace& workspace_;
};

}  // namespace grader
