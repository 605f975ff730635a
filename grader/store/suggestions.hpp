#pragma once

// Inputs on which accepted submissions failed, and what each would do to the scores as a test.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/stress.hpp"
#include "store/database.hpp"
#include "store/queue.hpp"

namespace grader {

/// Returns each person's latest accepted submission in each event, the newest first. It leaves out
/// those that wait to be stressed and, with `only_new`, those that ever were.
std::vector<SubmissionId> list_to_stress(Database& database, const std::string& problem,
                                         bool only_new);

/// Queues `job`, which stresses the submission.
void start_stressing(Database& database, SubmissionId id, const NewJob& job);

/// Records that the job has ended. Returns its submission, unless that is gone or a later job has
/// it.
std::optional<SubmissionId> end_stressing(Database& database, JobId job,
                                          const std::optional<std::string>& fault);

/// Stores the suggestion, and returns its id. Returns nothing if that input is known, or an open
/// suggestion fails the submission too.
std::optional<std::int64_t> add_suggestion(Database& database, const Suggestion& suggestion);

/// Loads the suggestion without its preview. Throws NotFound.
Suggestion load_suggestion(Database& database, std::int64_t id);

/// Loads the problem's suggestions, the open ones first.
Suggestions load_suggestions(Database& database, const std::string& problem);

int count_open_suggestions(Database& database, const std::string& problem);

/// Changes the state, and drops the suggestion's preview.
void set_suggestion_state(Database& database, std::int64_t id, Suggestion::State state);

/// The submissions that a rejudge could change, and the suggestion's preview does not have.
std::vector<SubmissionId> list_to_preview(Database& database, const Suggestion& suggestion);

void start_test_preview(Database& database, std::int64_t suggestion, SubmissionId id,
                        const NewJob& job);
void end_test_preview(Database& database, JobId job, Verdict verdict, double score);

}  // namespace grader
