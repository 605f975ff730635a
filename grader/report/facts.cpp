#include "report/facts.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "contest/contest.hpp"
#include "model/points.hpp"
#include "model/scoring.hpp"
#include "report/outputs.hpp"
#include "report/style.hpp"

namespace grader {
namespace {

bool fails_only_samples(const Grading& grading) {
  return first_failure(grading) != nullptr &&
         std::ranges::all_of(grading.tests, [](const TestResult& test) {
           return test.sample || test.verdict == Verdict::accepted;
         });
}

}  // namespace
namespace {

template <typename Predicate>
const TestResult* first_test_that(const Grading& grading, Predicate holds) {
  const auto found = std::ranges::find_if(grading.tests, holds);
  return found == grading.tests.end() ? nullptr : &*found;
}

template <typename Value>
const TestResult* test_with_most(const Grading& grading, Value TestResult::*measure) {
  const TestResult* best = nullptr;
  for (const TestResult& test : grading.tests) {
    if (test.verdict == Verdict::skipped) continue;
    if (best == nullptr || test.*measure > best->*measure) best = &test;
  }
  return best;
}

}  // namespace

std::string test_points(const TestResult& test) {
  const double points = test.points.value_or(0);
  return format_points(test.credit * points, points) + " / " + format_score(points);
}

const TestResult* first_failure(const Grading& grading) {
  return first_test_that(grading, [](const TestResult& test) {
    return test.verdict != Verdict::accepted && test.verdict != Verdict::skipped;
  });
}

const TestResult* slowest_test(const Grading& grading) {
  return test_with_most(grading, &TestResult::cpu_time);
}

const TestResult* peak_memory_test(const Grading& grading) {
  return test_with_most(grading, &TestResult::peak_memory);
}

const TestResult* pictured_test(const Grading& grading) {
  if (grading.verdict != Verdict::accepted) return nullptr;
  return first_test_that(grading, [](const TestResult& test) {
    return test.evidence && test.evidence->marks != checkers::Marks{};
  });
}

std::string failure_in_words(const TestResult& test) {
  if (test.sample || test.evidence || !test.message.empty() || !test.name.starts_with("hidden-"))
    return explanation_of(test.message, test.evidence);
  return "This test is hidden, so its input and answer are not shown.";
}

bool is_about_usage(const Grading& grading) {
  return grading.verdict != Verdict::wrong_answer && grading.verdict != Verdict::runtime_error;
}

std::string subtask_tally(const Grading& grading, const std::string& subtask) {
  int all = 0;
  int passed = 0;
  int skipped = 0;
  for (const TestResult& test : grading.tests) {
    if (test.subtask != subtask) continue;
    ++all;
    passed += test.verdict == Verdict::accepted ? 1 : 0;
    skipped += test.verdict == Verdict::skipped ? 1 : 0;
  }
  if (all == 0) return "";
  if (skipped == all) return "skipped";
  if (passed == all) return all == 1 ? "passed" : fmt::format("all {} passed", all);
  const std::string tally = fmt::format("{} passed, {} failed", passed, all - passed - skipped);
  return skipped == 0 ? tally : fmt::format("{}, {} skipped", tally, skipped);
}

bool shows_score(const Report& report) {
  if (!report.grading || report.grading->verdict == Verdict::judge_error) return false;
  return !report.restricted || !report.grading->subtasks.empty();
}

bool is_outdated(const Report& report) {
  return report.stale && report.grading && report.grading->verdict != Verdict::judge_error;
}

std::vector<std::string> notes_on(const Report& report) {
  std::vector<std::string> notes;
  if (is_outdated(report)) {
    notes.emplace_back("Stale: the tests, limits or checker have changed since this was graded.");
  } else if (report.stale) {
    notes.emplace_back("This was the judge's fault, not the solution's. A rejudge will grade it.");
  }
  if (report.late) {
    notes.push_back(
        !report.to                ? "Late: made after the deadline, so not on the scoreboard."
        : report.to->is_contest() ? "Upsolving: made after the end, so it changes no rank."
        : report.penalty == 0.0   ? "Late, but that costs it no points."
        : report.penalty < 100
            ? fmt::format("Late: it loses {}% of its points.", report.penalty.value_or(0))
            : "Late: made after the due time, so it earns no points.");
  }
  if (report.restricted && report.grading && report.grading->verdict != Verdict::compile_error) {
    notes.emplace_back("This problem is in a running contest. The details wait for its end.");
  }
  if (report.marking && report.marking->points) {
    notes.push_back(fmt::format("This problem was given {} points by hand: {}",
                                format_points(*report.marking->points), report.marking->reason));
  }
  if (report.grading && fails_only_samples(*report.grading)) {
    if (report.grading->score == most_with_unscored_failure) {
      notes.emplace_back("Samples earn nothing here, but a score of 100 needs every test.");
    } else if (report.grading->score == 100) {
      notes.emplace_back("Only samples failed, and they did not count towards this score.");
    }
  }
  if (report.struck) notes.emplace_back("Struck: staff took this out of the scores.");
  if (!report.history.empty() && !report.grading) {
    notes.emplace_back("Being graded again. Its score stands until the new result is stored.");
  } else if (!report.history.empty()) {
    const PastResult& last = report.history.back();
    notes.push_back(
        fmt::format("Rejudged {}: the result before was {} with {}, on {}.",
                    report.history.size() == 1 ? "once" : counted(report.history.size(), "time"),
                    code_of(last.verdict), format_score(last.score),
                    format_timestamp(last.graded_at).substr(0, 10)));
  }
  return notes;
}

bool result_changed(const Report& report) {
  if (!report.grading || report.history.empty()) return false;
  const PastResult& before = report.history.back();
  return before.verdict != report.grading->verdict ||
         !is_same_score(before.score, report.grading->score);
}

bool repeats_first_failure(const Report& report) {
  const TestResult* failure = report.grading ? first_failure(*report.grading) : nullptr;
  return report.counterexample && failure != nullptr && failure->evidence &&
         failure->evidence->input == report.counterexample->evidence.input &&
         failure->message == report.counterexample->message;
}

std::string gauge_caption(const checkers::Gauge& gauge) {
  const std::int64_t over = gauge.used - gauge.limit;
  if (over == 0) return fmt::format("{} {}: exactly the limit", gauge.used, gauge.unit);
  return fmt::format("{} {}: {} {} the limit of {}", gauge.used, gauge.unit, std::abs(over),
                     over > 0 ? "over" : "under", gauge.limit);
}

std::string board_caption(const checkers::Board& board) {
  const int height = static_cast<int>(board.rows.size());
  const int width = board.rows.empty() ? 0 : static_cast<int>(board.rows[0].size());
  std::string size = fmt::format("{} × {}", board.height, board.width);
  if (height == board.height && width == board.width) return size;
  return fmt::format("rows {}–{}, columns {}–{} of {}", board.top, board.top + height - 1,
                     board.left, board.left + width - 1, size);
}

std::string case_caption(const checkers::WrongCase& wrong) {
  // A comparison of words knows nothing of cases.
  if (wrong.given.starts_with("line ")) return 'L' + wrong.given.substr(1);
  return wrong.given.empty() ? fmt::format("Case {}", wrong.number)
                             : fmt::format("Case {} ({})", wrong.number, wrong.given);
}

bool names_wrong_case(const std::string& message, const checkers::Marks& marks) {
  const auto& wrong = marks.wrong_case;
  return wrong && lowercase(message).starts_with(lowercase(case_caption(*wrong)));
}

std::string message_above(const std::string& message, const std::optional<Evidence>& evidence) {
  if (!evidence || evidence->difference) return explanation_of(message, evidence);
  const checkers::Marks& marks = evidence->marks;
  if (!marks.wrong_case || !names_wrong_case(message, marks)) return message;
  const std::string& found = marks.wrong_case->found;
  const bool adds_nothing =
      found == "nothing" || message.ends_with(found) || message.ends_with(found + '"');
  return adds_nothing ? "" : message;
}

}  // namespace grader
