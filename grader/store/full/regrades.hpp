#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"
#include "model/ids.hpp"
#include "model/report.hpp"
#include "store/database.hpp"

namespace grader {

/// A student's request for a regrade, or their reply to a comment.
struct Regrade {
  std::int64_t id = 0;
  EventRef event;
  PersonId person{};
  std::string user;
  /// For a reply, the comment that it answers and that comment's submission. Both are missing once
  /// the comment is removed.
  std::optional<std::int64_t> comment;
  std::optional<SubmissionId> submission;
  std::string comment_text;
  std::string text;
  Timestamp asked_at{};
  std::string answer;
  std::string answered_by;
  std::optional<Timestamp> answered_at;
};

bool any_regrade_in(Database& database, CourseId course);

/// These return the requests, oldest first.
std::vector<Regrade> list_regrades(Database& database, CourseId course);
std::vector<Regrade> list_regrades(Database& database, EventId event, PersonId person);
std::optional<Regrade> load_regrade(Database& database, std::int64_t id);

/// Returns its id. Call it inside a transaction, like the next.
std::int64_t add_regrade(Database& database, const Regrade& request);
void save_regrade_answer(Database& database, const Regrade& request);

std::optional<SubmissionId> submission_with_comment(Database& database, std::int64_t comment);

}  // namespace grader
