#include "store/full/result_counts.hpp"

#include "model/report.hpp"
#include "store/connection.hpp"

namespace grader {

std::vector<ResultCount> count_results(Database& database, EventId event) {
  Query rows = database.connection().query(
      "SELECT s.problem, s.language, r.fingerprint, count(*) "
      "FROM submissions s CROSS JOIN results r ON r.id = s.result_id "
      "WHERE s.event_id = ? AND s.event_id > 0 AND s.struck = 0 AND r.verdict != ? "
      "GROUP BY 1, 2, 3",
      event, Verdict::judge_error);
  std::vector<ResultCount> counts;
  while (rows.next()) {
    ResultCount& one = counts.emplace_back();
    rows.get(one.problem, one.language, one.fingerprint, one.count);
  }
  return counts;
}

}  // namespace grader
