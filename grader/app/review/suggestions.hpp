#pragma once

// Tests suggested by accepted code. A problem's tests count in every course, so all of this is
// for admins.

#include <cstdint>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "app/caller.hpp"
#include "model/stress.hpp"

namespace grader::app {

/// Queues a stress run of each person's latest accepted submission, for `time` as typed, and
/// completes the previews. Returns how many it queued.
std::size_t find_suggestions(const Caller& caller, const std::string& problem,
                             const std::string& time);

Suggestions suggestions_for(const Caller& caller, const std::string& problem);

int open_suggestions(const Caller& caller, const std::string& problem);

/// Returns once no stress run or preview is under way. Where no daemon runs, this process does the
/// work.
Suggestions await_suggestions(const Caller& caller, const std::string& problem,
                              const std::function<void(const Suggestions&)>& on_progress);

struct Decision {
  Suggestion suggestion;
  std::vector<SubmissionId> rejudged;
};

/// Makes the suggestion a test, and queues a rejudge of the problem. Refused while its preview is
/// under way.
Decision add_suggested_test(const Caller& caller, std::int64_t id);

/// Its input is not suggested again. If it was added, the test goes and the problem is rejudged.
Decision dismiss_suggestion(const Caller& caller, std::int64_t id);

/// While it lives and the queue is empty, it stresses accepted submissions that have not been
/// stressed yet, one at a time, for Config::idle_stress_time each.
class IdleStress {
 public:
  explicit IdleStress(Service& service);

  /// Queues the next one. False if there is none.
  static bool queue_next(Backend& backend);

 private:
  std::jthread thread_;
};

}  // namespace grader::app
