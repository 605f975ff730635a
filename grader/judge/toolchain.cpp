#include "judge/toolchain.hpp"

#include <algorithm>

#include <unistd.h>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "model/failure.hpp"

namespace grader {
namespace {

std::vector<std::string> toolchain_programs(const Language& language) {
  std::vector<std::string> programs;
  for (const auto* command : {&language.version, &language.compile, &language.run}) {
    if (!command->empty() && command->front().starts_with('/'))
      programs.push_back(command->front());
  }
  return programs;
}

std::string not_installed(const Language& language) {
  return fmt::format(
      "{} is not installed{}", language.name,
      language.package.empty() ? "" : "; run: sudo apt-get install " + language.package);
}

}  // namespace

bool is_installed(const Language& language) {
  return std::ranges::all_of(toolchain_programs(language), [](const std::string& program) {
    return ::access(program.c_str(), X_OK) == 0;
  });
}

void require_installed(const Language& language) {
  if (!is_installed(language)) throw InputError("{}", not_installed(language));
}

Toolchain Toolchains::of(const Language& language) {
  if (!is_installed(language)) throw JudgeError("{}", not_installed(language));
  Digest digest;
  for (const std::string& program : toolchain_programs(language)) digest.add(file_stamp(program));
  for (const auto* words : {&language.version, &language.compile, &language.environment}) {
    digest.add(join(*words, "\n"));
  }
  const std::string identity = digest.hex();

  const fs::path note = config_.data / "toolchains" / identity;
  if (!fs::exists(note)) {
    const std::string version = ask_version(language);
    fs::create_directories(note.parent_path());
    replace_file(note, version);
  }
  return {.version = read_file(note), .identity = identity};
}

std::string Toolchains::ask_version(const Language& language) {
  const TempFolder folder = workspace_.new_folder();
  RunRequest request{.role = Role::tool,
                     .folder = folder.path(),
                     .readable = language.readable,
                     .command = language.version,
                     .environment = language.environment,
                     .limits = config_.compile_limits};
  request.environment.emplace_back("PATH=/usr/bin:/bin");
  const RunResult result = sandbox_.run(request);
  const std::string printed = result.output.read_at(0, kib) + result.outcome.errors;
  if (const auto failure = failure_of(result.outcome, request.limits, language)) {
    throw JudgeError("{} does not start in the sandbox: {}: {}", language.version.front(),
                     failure->message, preview(printed, 300));
  }
  return harmless_line(split(trimmed(printed), '\n').front());
}

}  // namespace grader
