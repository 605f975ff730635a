#pragma once

// What a report offers for the next try. A `report` is one that report_of() gave the caller.

#include <optional>
#include <string>

#include "app/caller.hpp"
#include "model/report.hpp"
#include "model/test_set.hpp"

namespace grader::app {

/// Returns the author's previous submission to the same problem and event.
std::optional<SubmissionId> previous_try(const Caller& caller, const Report& report);

/// Returns the smallest failing input, or else that of shown_failure(), if the report shows it
/// whole.
std::optional<std::string> input_to_retry(const Report& report);

/// Its first failed test, if the report shows that test's data.
const TestResult* shown_failure(const Report& report);

/// Returns the whole input of shown_failure(). Throws NotFound if there is none, or the tests have
/// changed.
std::string input_of_failure(const Caller& caller, const Report& report);

/// Throws TooLarge past the limit on downloads.
std::string downloadable_input(const TestSet& tests, const Test& test);

}  // namespace grader::app
