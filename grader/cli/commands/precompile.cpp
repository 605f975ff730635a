#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "judge/judge.hpp"

namespace grader {
namespace {

bool has_something_to_precompile(const Language& language) {
  return !language.precompiled_header.empty() || CompilerCaches::suit(language);
}

std::vector<const Language*> languages_to_precompile(const Config& config,
                                                     const std::vector<std::string>& ids) {
  std::vector<const Language*> chosen;
  for (const std::string& id : ids) {
    const std::size_t colon = id.find(':');
    const std::string profile = colon == std::string::npos ? "" : id.substr(colon + 1);
    const Language& language = config.language(id.substr(0, colon)).in_profile(profile);
    chosen.push_back(&language);
    if (language.precompiled_header.empty() && language.compiler_cache.make.empty()) {
      throw InputError("{} has no precompiled_header or compiler_cache in the config",
                       language.name);
    }
    require_installed(language);
  }
  if (!ids.empty()) return chosen;
  for (const Language& language : config.languages) {
    if (has_something_to_precompile(language) && is_installed(language))
      chosen.push_back(&language);
  }
  return chosen;
}

void make_compiler_cache(Context& context, const Language& language) {
  Judge& judge = context.judge();
  const bool needed = CompilerCaches::suit(language);
  if (needed) judge.builder.compiler_caches().build(language, judge.toolchains.of(language));
  if (context.json()) {
    print_json({{"language", language.id}, {"header", ""}, {"compiler_cache", needed}});
  } else {
    print(fmt::format("{}: {}\n", language.id,
                      needed ? "the compiler's cache is made" : "this compiler needs no cache"));
  }
}

struct PrecompileOptions {
  std::vector<std::string> languages;
  std::string headers;
};

ExitCode precompile(Context& context, const PrecompileOptions& options) {
  const std::vector<std::string> headers = words_of(replaced(options.headers, ",", " "));
  for (const Language* language : languages_to_precompile(context.config(), options.languages)) {
    if (headers.empty() && !language->compiler_cache.make.empty()) {
      make_compiler_cache(context, *language);
    }
    if (language->precompiled_header.empty()) continue;
    Judge& judge = context.judge();
    const Toolchain toolchain = judge.toolchains.of(*language);
    if (headers.empty()) {
      judge.builder.headers().build_usual(*language, toolchain);
    } else {
      judge.builder.headers().build(*language, toolchain, {headers.begin(), headers.end()});
    }
    const std::string built = headers.empty() ? language->precompiled_header : join(headers, ",");
    if (context.json()) {
      print_json({{"language", language->id}, {"header", built}});
    } else {
      print(fmt::format("{}: {} is precompiled\n", language->id, built));
    }
  }
  return ExitCode::done;
}

}  // namespace

Command precompile_command() {
  const auto options = std::make_shared<PrecompileOptions>();
  return {
      .name = "precompile",
      .summary = "Build the precompiled C++ headers and the compilers' caches now",
      .examples = R"(
grader precompile
grader precompile cpp)",
      .details = "Otherwise this is done in the background, when a solution first needs it.",
      .parameters = {{"LANGUAGE", &options->languages, "All that have either by default"},
                     {"--headers", &options->headers, "Only this set, as in iostream,map", "A,B"}},
      .run = [options](Context& context) { return precompile(context, *options); }};
}

}  // namespace grader
