#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "contest/contest.hpp"
#include "model/report.hpp"

namespace grader {

/// A team's submission, as a contest's ranking sees it.
struct ContestAttempt {
  SubmissionId id = 0;      ///< Negative for a ghost's, which is no submission of this judge.
  std::size_t team = 0;     ///< Its place in ContestRecord::teams.
  std::size_t problem = 0;  ///< Its place in Contest::problems.
  ContestTime time{};
  /// Its latest verdict that was not the judge's fault. With none, it is pending.
  std::optional<Verdict> verdict;
  double score = 0;
  /// Under IOI rules. Null if the score is all that is known.
  std::shared_ptr<const std::vector<SubtaskScore>> subtasks;
  bool struck = false;
  std::string language;
  ContestTime judged_at{};
  std::int64_t revision = 0;  ///< The record's revision when it last changed.

  /// Orders attempts by time. Ids order those that share a millisecond or, in an old feed, a
  /// second.
  auto moment() const { return std::pair(time, std::abs(id)); }
};

/// A team's question with its answer, or an announcement, which is an answer alone.
struct Clarification {
  std::int64_t id = 0;
  std::optional<TeamId> team;  ///< Who asked.
  std::string problem;         ///< A label, or empty.
  std::string question;
  Timestamp asked_at{};
  std::string answer;
  std::optional<Timestamp> answered_at;
  bool to_all = false;

  bool is_from(const Participation& reader) const { return reader.team && team == reader.team->id; }
  bool is_shown_to(const Participation& reader) const {
    return reader.jury || to_all || is_from(reader);
  }
};

/// All that has happened in a contest, as it was at one instant.
struct ContestRecord {
  Contest contest;
  std::vector<Team> teams;                    ///< By id.
  std::vector<ContestAttempt> attempts;       ///< By id.
  std::vector<Clarification> clarifications;  ///< Oldest first.
  std::int64_t revision = 0;                  ///< Grows with every change.
  std::int64_t setup_revision = 0;  ///< What it was when the settings or the teams last changed.

  /// Null if there is none.
  const Team* find_team(TeamId id) const {
    const auto found = std::ranges::lower_bound(teams, id, {}, &Team::id);
    return found != teams.end() && found->id == id ? &*found : nullptr;
  }

  /// Whether the attempt was made in its team's time, and has not been struck.
  bool counts(const ContestAttempt& attempt) const {
    return !attempt.struck && attempt.time >= ContestTime::zero() &&
           attempt.time < contest.length + teams[attempt.team].extension;
  }
};

}  // namespace grader
