#include "judge/judge.hpp"

#include <cstdlib>

#include "base/files.hpp"
#include "sandbox/sandbox.hpp"

namespace grader {
namespace {

/// Programs may read /usr, and an installation keeps its solutions there.
std::vector<fs::path> secrets_of(const Config& config) {
  // An installation that was made over an earlier one may still have solutions in share/grader.
  std::vector<fs::path> paths{config.data, config.file, shared_file(""),
                              bundled_path("share/grader")};
  for (const fs::path& folder : config.problem_folders) {
    paths.push_back(folder);
    paths.push_back(folder.parent_path() / "reference");
  }
  return paths;
}

fs::path speeds_file(const Config& config) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets it.
  return std::getenv("GRADER_IGNORE_LOAD") != nullptr ? fs::path() : config.data / "speeds";
}

}  // namespace

Judge::Judge(const Config& settings)
    : config(settings),
      sandbox_(std::make_unique<Sandbox>(Sandbox::Options{.scratch = workspace.path(),
                                                          .isolation = config.isolation,
                                                          .hidden = secrets_of(config),
                                                          .speeds = speeds_file(config)})),
      runner(*sandbox_),
      clock(system_clock()) {}

Judge::Judge(const Config& settings, Runner& given_runner, const Clock& given_clock)
    : config(settings), runner(given_runner), clock(given_clock) {}

void require_isolation(Judge& judge) {
  require_isolation(judge.runner, judge.config.isolation, judge.workspace.path());
}

}  // namespace grader
