#include <set>

#include "app/audit.hpp"
#include "app/previews.hpp"
#include "app/submissions/submissions.hpp"

namespace grader::app {

void strike(const Caller& caller, const std::vector<SubmissionId>& ids, bool struck) {
  if (ids.empty()) throw InputError("name at least one submission");
  std::vector<Report> summaries;
  Stakes stakes;
  for (const SubmissionId id : std::set(ids.begin(), ids.end())) {
    const Report& summary = summaries.emplace_back(summary_to_change(caller, id));
    stakes.people.insert(summary.author);
    if (!summary.to) stakes.practice.insert(summary.problem);
    if (summary.to && std::ranges::count(stakes.events, *summary.to) == 0)
      stakes.events.push_back(*summary.to);
  }
  previewed(caller, stakes, [&] {
    for (const Report& summary : summaries) {
      if (summary.struck == struck) continue;
      set_struck(caller.database(), summary.id, struck);
      audit(caller, struck ? "submission.strike" : "submission.restore",
            fmt::format("{} submission {}, by {} to {}", struck ? "struck" : "put back", summary.id,
                        summary.user, summary.problem));
    }
  });
}

}  // namespace grader::app
