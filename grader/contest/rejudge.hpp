#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "contest/board.hpp"
#include "model/report.hpp"

namespace grader {

/// What new results would do to a contest.
struct RejudgeEffect {
  struct Result {
    ContestAttempt before;
    ContestAttempt after;
  };
  struct Row {
    BoardRow before;
    BoardRow after;
  };

  std::shared_ptr<const ContestRecord> record;
  std::vector<Result> results;  ///< Those whose verdict or score would change.
  std::vector<Row> rows;  ///< The teams whose rank or totals would change, in their new order.
  std::size_t submissions = 0;       ///< All that are graded again.
  std::size_t waiting = 0;           ///< Of those, the ones with no new result yet.
  std::vector<SubmissionId> faults;  ///< The submissions whose new result is a JE, and is dropped.
};

/// In `gradings`, a submission whose new result has not come yet has no value.
RejudgeEffect effect_of(std::shared_ptr<const ContestRecord> record,
                        const std::map<SubmissionId, std::optional<Grading>>& gradings);

}  // namespace grader
