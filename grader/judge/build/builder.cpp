#include "judge/build/builder.hpp"

#include <algorithm>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

/// Returns a digest of all that could change the build.
std::string build_key(const Toolchain& toolchain, const Language& language,
                      const Program& program) {
  Digest digest;
  digest.add(toolchain.identity).add(language.profile).add(digest_of(program));
  for (const SourceFile& file : program.files) digest.add(extension_in_build(file, language));
  // A tracer is linked in, and changes with the grader.
  for (const std::string& word : language.compile) {
    if (word.starts_with('/') && word.ends_with(".o")) digest.add(file_stamp(word));
  }
  const SourceRules& rules = language.sources;
  for (const auto* words : {&rules.main, &rules.not_main, &rules.imports, &rules.includes,
                            &rules.public_types, &rules.header_flags}) {
    digest.add(join(*words, "\n"));
  }
  return digest.add(language.main_class).hex();
}

}  // namespace

/// While it lives, other threads that want the same build wait for it.
class Builder::Claim {
 public:
  Claim(Builder& builder, std::string key) : builder_(builder), key_(std::move(key)) {
    std::unique_lock lock(builder_.mutex_);
    builder_.released_.wait(
        lock, [&] { return builder_.claimed_.emplace(key_, std::this_thread::get_id()).second; });
  }
  Claim(const Claim&) = delete;
  ~Claim() {
    const std::lock_guard lock(builder_.mutex_);
    builder_.claimed_.erase(key_);
    builder_.released_.notify_all();
  }

 private:
  Builder& builder_;
  std::string key_;
};

std::string digest_of(const Program& program) {
  Digest digest;
  digest.add(program.language);
  for (const SourceFile& file : program.files) {
    digest.add(program.files.size() == 1 ? "" : file.name).add(file.bytes);
  }
  if (!program.main.empty()) digest.add(program.main);
  return digest.hex();
}

const Language& language_of(const Config& config, const Program& program) {
  const bool scripted = program.language == script_language().id && !program.main.empty();
  return scripted ? script_language() : config.language(program.language);
}

Program self_test_of(const Language& language) {
  const std::string name = "self-test" + language.extensions.front();
  return {.name = name, .language = language.id, .files = {{name, language.self_test}}};
}

Build Builder::build(const Program& program, const BuildOptions& options) {
  const Language& language = language_of(config_, program).in_profile(options.profile);
  if (&language == &output_language()) throw InputError("output files cannot be run");
  const Toolchain toolchain = toolchains_.of(language);
  BuildCache::Entry entry = build_with(toolchain, language, program, options);
  Compilation& compilation = entry.compilation;
  if (!compilation.succeeded && compilation.message.empty()) require_working(toolchain, language);
  return {.language = &language,
          .succeeded = compilation.succeeded,
          .log = std::move(compilation.log),
          .message = std::move(compilation.message),
          .toolchain = toolchain.version,
          .folder = std::move(entry.folder),
          .main_file = std::move(compilation.main),
          .in_use = std::move(entry.in_use),
          .is_made = options.made && options.profile.empty()};
}

bool Builder::is_building(std::thread::id thread) {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(claimed_, [&](const auto& claim) { return claim.second == thread; });
}

BuildCache::Entry Builder::build_with(const Toolchain& toolchain, const Language& language,
                                      const Program& program, const BuildOptions& options) {
  std::string key = build_key(toolchain, language, program);
  if (options.made) key = Digest().add(key).add(*options.made).hex();
  const Claim claim(*this, key);
  if (std::optional<BuildCache::Entry> cached = cache_.find(key)) return std::move(*cached);

  const Layout layout = layout_of(program, language);
  const HeaderSet included = options.made ? HeaderSet() : precompilable_headers(layout, language);
  const std::optional<Precompiled> headers = headers_.find(language, toolchain, included);
  const auto cache = compiler_caches_.for_build(language, toolchain);
  Limits limits = config_.compile_limits;
  limits.cpu_time = options.time.value_or(limits.cpu_time);
  if (options.time) limits.wall_time = std::max(limits.wall_time, 2 * *options.time);
  limits.errors = options.log.value_or(limits.errors);
  TempFolder draft = workspace_.new_folder();
  Compilation compilation = compile(
      runner_, {language, layout, BuildCache::files_in(draft.path()), limits, headers,
                cache ? std::optional(cache->folder) : std::nullopt, options.made, options.log});
  if (cache) {
    cache->in_use->require_unchanged();
  } else if (CompilerCaches::suit(language)) {
    compiler_caches_.build_in_background(language, toolchain);
  }
  if (options.expects_edits && !included.empty() && !(headers && headers->is_complete)) {
    headers_.build_in_background(language, included);
  }
  if (!compilation.succeeded) return {std::move(compilation)};
  return cache_.add(key, std::move(draft), compilation);
}

/// Throws JudgeError if the toolchain rejects even its self-test, as when a package is missing. A
/// solution must not get CE for that.
void Builder::require_working(const Toolchain& toolchain, const Language& language) {
  if (language.self_test.empty()) return;
  const Compilation test = build_with(toolchain, language, self_test_of(language)).compilation;
  if (test.succeeded) return;
  throw JudgeError("the toolchain of {} does not compile its own self-test: {}", language.name,
                   test.message.empty() ? preview(test.log, 500) : test.message);
}

}  // namespace grader
