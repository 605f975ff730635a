#include "app/submissions/redaction.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "model/cause_kinds.hpp"

namespace grader::app {
namespace {

/// A name such as "n-0011" or "overflow" tells what a test holds, so it goes too.
void hide_data(TestResult& test, std::size_t position) {
  if (test.sample) return;
  test.name = fmt::format("hidden-{}", position);
  test.message.clear();
  test.evidence.reset();
}

bool may_see(const Cause& cause, Feedback feedback) {
  return cause.basis == Cause::Basis::source || feedback == Feedback::full ||
         (cause.basis == Cause::Basis::sample && feedback == Feedback::samples);
}

/// Keeps the cause's line and kind, but not its message, which for most kinds quotes values from
/// the test.
Cause without_values(Cause cause) {
  if (cause.kind != "repairable" && cause.kind != "printed_text")
    cause.message = "the program " + phrase_of_kind(cause.kind, true);
  cause.input = cause.input.empty() ? "" : "a hidden test";
  cause.change.reset();
  return cause;
}

/// One fault may be stored once for each basis. A reader gets the first that they may see in full.
std::vector<Cause> visible_causes(const std::vector<Cause>& causes, Feedback feedback) {
  std::vector<Cause> visible;
  for (const Cause& cause : causes) {
    const auto is_same = [&](const Cause& other) {
      return other.file == cause.file && other.line == cause.line &&
             (cause.line || other.kind == cause.kind);
    };
    if (std::ranges::any_of(visible, is_same)) continue;
    const auto whole = std::ranges::find_if(
        causes, [&](const Cause& other) { return is_same(other) && may_see(other, feedback); });
    if (whole != causes.end()) {
      visible.push_back(*whole);
    } else if (feedback == Feedback::samples) {
      visible.push_back(without_values(cause));
    }
  }
  // The stored order would tell on which of these lines a run failed.
  if (feedback == Feedback::verdict) {
    std::ranges::stable_sort(visible, {},
                             [](const Cause& cause) { return std::pair(cause.file, cause.line); });
  }
  return visible;
}

}  // namespace

Report redacted(Report report, Feedback feedback) {
  report.diagnosis = visible_causes(report.diagnosis, feedback);
  if (feedback == Feedback::full) return report;
  report.counterexample.reset();
  if (!report.grading) return report;
  Grading& grading = *report.grading;
  // The cause of a JE may quote a checker, and so a test.
  if (grading.verdict != Verdict::compile_error) grading.message.clear();
  if (grading.verdict == Verdict::judge_error) {
    grading.message = "The judge could not grade this. An admin can see the cause.";
  }
  if (feedback == Feedback::verdict) {
    grading.tests.clear();
    grading.subtasks.clear();
  }
  for (std::size_t i = 0; i < grading.tests.size(); ++i) hide_data(grading.tests[i], i + 1);
  return report;
}

void drop_hints(Report& report) {
  report.diagnosis = visible_causes(report.diagnosis, Feedback::verdict);
}

void drop_repairs(Report& report) {
  for (Cause& cause : report.diagnosis) {
    cause.mistake.reset();
    cause.change.reset();
  }
}

Progress redacted(Progress progress, Feedback feedback) {
  if (feedback == Feedback::verdict) return {.stage = progress.stage};
  if (feedback == Feedback::samples && progress.test) hide_data(*progress.test, progress.done);
  return progress;
}

}  // namespace grader::app
