#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "base/units.hpp"
#include "contest/event.hpp"
#include "model/points.hpp"

namespace grader {

/// A submission that has a score, as a ranking sees it.
struct Attempt {
  std::int64_t submission = 0;
  PersonId person{};
  std::string problem;
  Timestamp submitted_at{};
  double score = 0;
};

struct RankedPerson {
  PersonId id{};
  std::string name;
  bool always_listed = false;  ///< Otherwise they have a row only if an attempt of theirs counts.
};

struct BestScore {
  double score = 0;
  double points = 0;
  std::int64_t submission = 0;  ///< The first that earned it.
  Timestamp submitted_at{};
  double penalty = 0;
  /// If `points` were given by hand, what the work itself earned. With no attempt that counts,
  /// `submission` is then 0.
  std::optional<double> points_earned;
  double max_points = 0;
  std::int64_t days_late = 0;  ///< Before any late day is spent.
};

/// What an attempt earns once it has lost `penalty` percent.
BestScore earned_by(const Attempt& attempt, const EventProblem& problem, double penalty);

/// Whether `one` earns more, or as much and came first.
bool beats(const BestScore& one, const BestScore& other);

struct Standing {
  int rank = 0;  ///< Equal totals share one: 1, 2, 2, 4.
  PersonId person{};
  std::string user;
  double total = 0;
  double max_total = 0;
  std::vector<std::optional<BestScore>> cells;  ///< One for each problem; empty if none counts.
  // The rest are set in a gradebook alone, which has no ranks.
  std::vector<std::optional<double>> marks;  ///< One for each rubric item; part of `total`.
  int late_days = 0;                         ///< The late days spent on this assignment.
  bool is_due = false;                       ///< It is part of the percentage so far.
  bool dropped = false;                      ///< It is left out of the percentage in all.
  bool dropped_so_far = false;
};

struct Standings {
  std::vector<EventProblem> problems;
  std::vector<Standing> rows;  ///< By rank, then by name.
};

/// The rows that get their cells. Those of thousands of people on hundreds of problems are tens of
/// megabytes, of which a page shows little.
struct RowRange {
  std::int64_t first = 0;
  std::int64_t count = std::numeric_limits<std::int64_t>::max();
};

/// Adds up the points of the event's problems and its rubric.
double max_points_of(const Event& event);

/// Sorts rows by their totals and then their names, and gives equal totals one rank.
template <typename Row>
void assign_ranks(std::vector<Row>& rows, std::string Row::*name) {
  level_ties(rows, &Row::total);
  std::ranges::sort(rows, [name](const Row& a, const Row& b) {
    return std::tie(b.total, a.*name) < std::tie(a.total, b.*name);
  });
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool tied = i > 0 && rows[i].total == rows[i - 1].total;
    rows[i].rank = tied ? rows[i - 1].rank : static_cast<int>(i + 1);
  }
}

/// Ranks by the sum of each person's best points, as they stood at `as_of`. Attempts too late to
/// earn any do not count, nor do those of other people or on other problems. Their order does not
/// matter.
Standings rank(const Event& event, std::span<const RankedPerson> people,
               std::span<const Attempt> attempts, Timestamp as_of = Timestamp::max(),
               RowRange with_cells = {});

}  // namespace grader
