#include "judge/build/compiler_caches.hpp"

#include <algorithm>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/file_lock.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "judge/build/precompiling.hpp"

namespace grader {
namespace {

std::optional<CompilerCaches::Entry> open_compiler_cache(const fs::path& folder) {
  auto in_use = CacheEntry::open(folder);
  if (!in_use) return std::nullopt;
  return CompilerCaches::Entry{folder, std::move(in_use)};
}

}  // namespace

bool CompilerCaches::suit(const Language& language) {
  return std::ranges::count(language.compile, "{compiler_cache}") > 0 &&
         !language.compiler_cache.make.empty() && !any_exists(language.compiler_cache.unless);
}

fs::path CompilerCaches::folder_of(const Language& language, const Toolchain& toolchain) const {
  const CompilerCache& cache = language.compiler_cache;
  Digest digest;
  digest.add(toolchain.identity).add(join(cache.make, "\n")).add(cache.sample);
  digest.add(join(cache.environment, "\n"));
  // The JVM reads a colon in the path of its archive as the end of that path.
  const std::string name = replaced(language.id_with_profile(), ":", "+");
  return config_.data / "compiler-caches" / name / digest.hex();
}

std::optional<CompilerCaches::Entry> CompilerCaches::for_build(const Language& language,
                                                               const Toolchain& toolchain) const {
  if (!suit(language)) return std::nullopt;
  if (auto found = open_compiler_cache(folder_of(language, toolchain))) return found;
  if (!language.compiler_cache.required) return std::nullopt;
  return build(language, toolchain);
}

CompilerCaches::Entry CompilerCaches::build(const Language& language,
                                            const Toolchain& toolchain) const {
  const fs::path folder = folder_of(language, toolchain);
  fs::create_directories(folder.parent_path());
  const FileLock lock = FileLock::take(folder.parent_path());
  if (auto found = open_compiler_cache(folder)) return std::move(*found);
  TempFolder draft = workspace_.new_folder();
  fill(language, draft.path());
  CacheEntry::seal(draft.path());
  sync_tree(draft.path());
  // The others are those of earlier toolchains. One that a compiler still reads goes the next time.
  remove_unlocked(folder.parent_path());
  draft.publish_as(folder);
  if (auto made = open_compiler_cache(folder)) return std::move(*made);
  throw JudgeError("{} was damaged as soon as it was made; check the disk", folder.string());
}

void CompilerCaches::fill(const Language& language, const fs::path& folder) const {
  const CompilerCache& cache = language.compiler_cache;
  fs::create_directory(folder / ".tmp");
  if (!cache.sample.empty()) {
    write_file(folder / ".tmp" / ("sample" + language.extensions.front()), cache.sample);
  }
  RunRequest request = request_in(language, folder, cache.make, precompile_limits(config_));
  request.environment.emplace_back("TMPDIR={folder}/.tmp");
  std::ranges::copy(cache.environment, std::back_inserter(request.environment));
  run_precompiler(runner_, std::move(request), language, "the compiler's cache");
  remove_tree(folder / ".tmp");
  if (fs::is_empty(folder)) {
    throw JudgeError("cannot precompile the compiler's cache for {}: its command made no file",
                     language.name);
  }
}

void CompilerCaches::build_in_background(const Language& language,
                                         const Toolchain& toolchain) const noexcept try {
  precompile_in_background(config_, language, folder_of(language, toolchain).concat(".attempt"));
} catch (const std::exception& error) {
  log_info("the compiler's cache for {} is not made: {}", language.name, error.what());
}

}  // namespace grader
