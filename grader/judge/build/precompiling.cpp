#include "judge/build/precompiling.hpp"

#include <algorithm>
#include <thread>

#include <unistd.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/unicode.hpp"
#include "judge/run/repetition.hpp"
#include "model/failure.hpp"
#include "sandbox/spawn.hpp"

namespace grader {

using namespace std::chrono_literals;

Limits precompile_limits(const Config& config) {
  Limits limits = config.compile_limits;
  limits.cpu_time = 5min;
  limits.wall_time = 30min;
  limits.memory = std::max(limits.memory, 2 * gib);
  limits.files = gib;
  return limits;
}

void run_precompiler(Runner& runner, RunRequest request, const Language& language,
                     std::string_view what) {
  request.role = Role::tool;
  // In the background nobody waits for this, so it ends by itself if the data folder is removed.
  std::stop_source stop;
  request.stop = stop.get_token();
  const std::jthread watcher([&](const std::stop_token& done) {
    while (!done.stop_requested() && ::access(request.folder.c_str(), F_OK) == 0) {
      std::this_thread::sleep_for(50ms);
    }
    stop.request_stop();
  });
  const RunOutcome outcome = run_undisturbed(runner, request).outcome;
  if (const auto failure = failure_of(outcome, request.limits, language)) {
    throw JudgeError("cannot precompile {} for {}: {}\n{}", what, language.name, failure->message,
                     preview(outcome.errors, 1000));
  }
}

void precompile_in_background(const Config& config, const Language& language,
                              const fs::path& attempt, std::vector<std::string> options) {
  if (config.header_cache_size == 0) return;
  // What cannot be made, as on a full disk, is not tried again with every submission.
  constexpr auto pause = 10min;
  std::error_code missing;
  const fs::file_time_type last = fs::last_write_time(attempt, missing);
  if (!missing && fs::file_time_type::clock::now() - last < pause) return;
  fs::create_directories(attempt.parent_path());
  write_file(attempt, "");
  options.insert(options.begin(), {"--config", config.file, "--data", config.data, "precompile",
                                   language.id_with_profile()});
  sandbox::spawn_in_background(bundled_path("bin/grader"), options);
}

}  // namespace grader
