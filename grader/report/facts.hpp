#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/report.hpp"

// What the terminal and the page both say about a report.
namespace grader {

/// Whether its tests are unit tests, each of which a report lists with its points.
inline bool has_unit_tests(const Grading& grading) {
  return !grading.tests.empty() && grading.tests.front().points.has_value();
}

/// "1.5 / 2", of a unit test.
std::string test_points(const TestResult& test);

/// Each of these is null if there is no such test.
const TestResult* first_failure(const Grading& grading);
const TestResult* slowest_test(const Grading& grading);
const TestResult* peak_memory_test(const Grading& grading);
/// The test whose picture an accepted report shows.
const TestResult* pictured_test(const Grading& grading);

/// Says why the test failed, as explanation_of() does, or else that the test is hidden.
std::string failure_in_words(const TestResult& test);

/// False if a wrong answer or a crash is the news, and time and memory are not.
bool is_about_usage(const Grading& grading);

/// "3 passed, 1 failed", "all 40 passed", "skipped"; "" if the subtask's tests are hidden.
std::string subtask_tally(const Grading& grading, const std::string& subtask);

/// False for a JE, and where a contest gives the verdict alone.
bool shows_score(const Report& report);

/// Whether the result is stale through a change to its problem. A JE is stale too, but only so that
/// it is rejudged.
bool is_outdated(const Report& report);

/// A note for each thing that qualifies the result, such as that it is stale, late or rejudged.
std::vector<std::string> notes_on(const Report& report);

/// True if the last rejudge gave another verdict or score.
bool result_changed(const Report& report);

/// True if the search found the very input of the first failed test.
bool repeats_first_failure(const Report& report);

/// "33 knights: 3 over the limit of 30".
std::string gauge_caption(const checkers::Gauge& gauge);

/// "rows 5–20, columns 1–16 of 2000 × 2000", or "11 × 11" when the window is the whole board.
std::string board_caption(const checkers::Board& board);

/// "Case 3 (N = 3)", or "Line 2".
std::string case_caption(const checkers::WrongCase& wrong);

/// True if a checker's message and its marks tell of the same wrong case, so that one will do.
bool names_wrong_case(const std::string& message, const checkers::Marks& marks);

/// Returns what a page says above the evidence, or "" if the evidence's marks say the same.
std::string message_above(const std::string& message, const std::optional<Evidence>& evidence);

}  // namespace grader
