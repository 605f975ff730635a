#include "model/failure.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/core.h>

#include "base/text.hpp"

namespace grader {
namespace {

bool reports_lack_of_memory(const RunOutcome& outcome, const Language& language) {
  return std::ranges::any_of(language.out_of_memory, [&](const std::string& sign) {
    return outcome.last_errors.find(sign) != std::string::npos;
  });
}

std::optional<std::string> crash_of(const RunOutcome& outcome) {
  if (const auto* signalled = std::get_if<Signalled>(&outcome.end)) {
    const char* description = sigdescr_np(signalled->signal);
    return description != nullptr ? lowercase(description)
                                  : fmt::format("signal {}", signalled->signal);
  }
  const int code = std::get<Exited>(outcome.end).code;
  if (code == 0) return std::nullopt;
  return fmt::format("exit code {}", code);
}

}  // namespace

std::optional<Failure> failure_of(const RunOutcome& outcome, const Limits& limits,
                                  const Language& language) {
  const auto crash = crash_of(outcome);
  if (outcome.stopped_by == Limit::memory || outcome.peak_memory > limits.memory ||
      (crash && reports_lack_of_memory(outcome, language))) {
    return Failure{Verdict::memory_limit,
                   fmt::format("needed more than {} of memory", format_bytes(limits.memory))};
  }
  if (outcome.stopped_by == Limit::output || outcome.output_size > limits.output) {
    return Failure{Verdict::output_limit,
                   fmt::format("printed more than {}", format_bytes(limits.output))};
  }
  if (outcome.stopped_by == Limit::cpu_time || outcome.cpu_time > limits.cpu_time) {
    return Failure{Verdict::time_limit,
                   fmt::format("used more than {} of CPU time", format_duration(limits.cpu_time))};
  }
  if (outcome.stopped_by == Limit::wall_time) {
    return Failure{Verdict::time_limit, fmt::format("slept: {} of wall time, {} of CPU",
                                                    format_duration(outcome.wall_time),
                                                    format_duration(outcome.cpu_time))};
  }
  if (crash) return Failure{Verdict::runtime_error, *crash};
  return std::nullopt;
}

}  // namespace grader
