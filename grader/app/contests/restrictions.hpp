#pragma once

// While a contest runs, nobody but staff learns more about its problems than a team may, in the
// contest or outside it. That includes people who are not in it, since anyone may be a team's
// friend.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "contest/contest.hpp"
#include "contest/ranking.hpp"
#include "model/report.hpp"

namespace grader::app {

struct Restriction {
  Rules rules = Rules::icpc;
  Timestamp since{};  ///< It hides no score from before this time, since those were known already.
  bool own_clock = false;  ///< The caller takes part virtually, which binds even staff.
};

/// The restrictions that apply to one caller at the time of the request.
class Restrictions {
 public:
  explicit Restrictions(const Caller& caller);

  std::optional<Restriction> on(const std::string& problem) const;
  /// Nothing if the caller is staff over the submission.
  std::optional<Restriction> on(const Report& submission) const;

  /// Drops the attempts whose partial scores are secret.
  void withhold_scores(std::vector<Attempt>& attempts) const;

 private:
  const Caller& caller_;
  std::map<std::string, Restriction> by_problem_;
};

/// Cuts a report, or a list's line, down to what a team may see: the verdict under ICPC rules, and
/// the subtasks' scores too under IOI rules.
Report restricted(Report report, const Restriction& restriction);

}  // namespace grader::app
