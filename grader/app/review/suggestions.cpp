#include "app/review/suggestions.hpp"

#include <algorithm>
#include <atomic>

#include "app/audit.hpp"
#include "app/daemon_backend.hpp"
#include "app/permissions.hpp"
#include "app/problems/problems.hpp"
#include "app/review/stressing.hpp"
#include "app/submissions/rejudging.hpp"
#include "app/submissions/submissions.hpp"
#include "app/submissions/submitting.hpp"
#include "base/log.hpp"
#include "base/temp_folder.hpp"
#include "dispatch/control.hpp"
#include "dispatch/kinds/test_preview.hpp"
#include "dispatch/local_workers.hpp"
#include "judge/explain/stress.hpp"
#include "judge/tests/added_tests.hpp"
#include "judge/tests/test_sets.hpp"
#include "model/codec.hpp"
#include "store/queue_status.hpp"
#include "store/submissions.hpp"
#include "store/suggestions.hpp"

namespace grader::app {
namespace {

constexpr Duration usual_time_for_each = std::chrono::seconds(5);

void queue_stressing(Database& database, const std::string& problem, SubmissionId id,
                     Duration time) {
  NewJob job{std::string(stress_kind.name), Priority::rejudge_explanation};
  job.subject.problem = problem;
  job.subject.program = load_program(database, id);
  job.subject.options = pack(StressSettings{.time = time, .seed = random_seed(), .for_test = true});
  start_stressing(database, id, job);
}

/// With `anew`, what they hold is dropped: it rests on other tests.
void complete_previews(Database& database, const std::string& problem, bool anew) {
  for (const Suggestion& suggestion : load_suggestions(database, problem).list) {
    if (suggestion.state != Suggestion::State::open) continue;
    if (anew) set_suggestion_state(database, suggestion.id, suggestion.state);
    queue_test_previews(database, suggestion);
  }
}

/// The file of added tests changes first, so doing it again mends a crash in between.
Decision decide(const Caller& caller, Suggestion suggestion, Suggestion::State state) {
  const bool adds = state == Suggestion::State::added;
  const bool changes_tests = adds || suggestion.state == Suggestion::State::added;
  Decision decision;
  atomically(caller, [&] {
    set_suggestion_state(caller.database(), suggestion.id, state);
    if (!changes_tests) return;
    audit(caller, adds ? "problem.add_test" : "problem.remove_test",
          fmt::format("{} the test {} of {}", adds ? "added" : "removed", suggestion.test.name,
                      suggestion.problem));
    decision.rejudged =
        start_rejudge(caller, {.problem = suggestion.problem}, RejudgeMode::at_once).queued;
    complete_previews(caller.database(), suggestion.problem, true);
  });
  announce_work(caller);
  suggestion.state = state;
  decision.suggestion = std::move(suggestion);
  return decision;
}

void require_addable(const Caller& caller, const Problem& problem, const Suggestion& suggestion) {
  require_generator(problem);
  for (const Suggestion& known : load_suggestions(caller.database(), problem.id).list) {
    if (known.id != suggestion.id || known.waiting == 0) continue;
    throw InputError("the preview of suggestion {} is not ready; wait for it", suggestion.id);
  }
  ProblemTools tools(caller.backend.judge(), problem);
  const TempFolder folder = tools.judge().workspace.new_folder();
  try {
    write_added_input(tools, suggestion.test, folder / "added.in");
  } catch (const ProblemError& error) {
    throw InputError("suggestion {} no longer fits: {}", suggestion.id, error.what());
  }
}

}  // namespace

std::size_t find_suggestions(const Caller& caller, const std::string& problem,
                             const std::string& time) {
  require_admin(caller.actor);
  const auto found = find_problem(caller, problem);
  require_generator(*found);
  const Duration each = stress_time(time, usual_time_for_each, std::chrono::minutes(10));
  std::vector<SubmissionId> ids;
  in_parts(caller, [&](const MayCommit& may_commit) {
    ids = list_to_stress(caller.database(), found->id, false);
    for (const SubmissionId id : ids) {
      queue_stressing(caller.database(), found->id, id, each);
      may_commit();
    }
    complete_previews(caller.database(), found->id, false);
  });
  announce_work(caller);
  return ids.size();
}

Suggestions suggestions_for(const Caller& caller, const std::string& problem) {
  require_admin(caller.actor);
  return load_suggestions(caller.database(), find_problem(caller, problem)->id);
}

int open_suggestions(const Caller& caller, const std::string& problem) {
  require_admin(caller.actor);
  return count_open_suggestions(caller.database(), problem);
}

Suggestions await_suggestions(const Caller& caller, const std::string& problem,
                              const std::function<void(const Suggestions&)>& on_progress) {
  require_operator(caller.actor);
  const std::string id = find_problem(caller, problem)->id;
  Service& service = caller.backend.service();
  std::atomic<bool> over = false;
  const auto work = [&](bool borrowed) {
    Database database(service.config.database_file(), service.judge.clock);
    while (!over) {
      const Suggestions now = load_suggestions(database, id);
      if (now.is_settled()) return;
      if (!borrowed) on_progress(now);
      const auto count = service.work_arrived.count();
      if (!DaemonLink::connect(service.config)) {
        if (const auto claimed = service.dispatcher.take({.first = Priority::rejudge})) {
          work_on(service, *claimed);
          continue;
        }
        service.dispatcher.tend();
      }
      service.work_arrived.wait(count, std::chrono::milliseconds(200));
    }
  };
  service.judge.cores.share(service.judge.cores.count(), [&](bool borrowed) {
    try {
      work(borrowed);
    } catch (...) {
      over = true;
      throw;
    }
  });
  return load_suggestions(caller.database(), id);
}

Decision add_suggested_test(const Caller& caller, std::int64_t id) {
  require_admin(caller.actor);
  Suggestion suggestion = load_suggestion(caller.database(), id);
  if (suggestion.state == Suggestion::State::added) return {std::move(suggestion)};
  const auto problem = find_problem(caller, suggestion.problem);
  require_addable(caller, *problem, suggestion);
  add_test(caller.config(), *problem, suggestion.test);
  return decide(caller, std::move(suggestion), Suggestion::State::added);
}

Decision dismiss_suggestion(const Caller& caller, std::int64_t id) {
  require_admin(caller.actor);
  Suggestion suggestion = load_suggestion(caller.database(), id);
  if (suggestion.state == Suggestion::State::added) {
    remove_added_test(caller.config(), *find_problem(caller, suggestion.problem),
                      suggestion.test.name);
  }
  return decide(caller, std::move(suggestion), Suggestion::State::dismissed);
}

bool IdleStress::queue_next(Backend& backend) {
  for (const auto& problem : backend.catalog().listing()) {
    if (!problem->generator) continue;
    const std::vector<SubmissionId> ids = list_to_stress(backend.database(), problem->id, true);
    if (ids.empty()) continue;
    queue_stressing(backend.database(), problem->id, ids.front(),
                    backend.config().idle_stress_time);
    backend.service().work_arrived.notify();
    return true;
  }
  return false;
}

IdleStress::IdleStress(Service& service) {
  if (service.config.idle_stress_time == Duration::zero()) return;
  thread_ = std::jthread([&service](const std::stop_token& stop) {
    DaemonBackend backend(service);
    Trouble trouble;
    while (!stop.stop_requested()) {
      Duration rest = std::chrono::seconds(1);
      try {
        const QueueSize queue = queue_size(backend.database());
        if (queue.running == 0 && queue.waiting.empty() && !queue_next(backend)) rest *= 15;
      } catch (const std::exception& error) {
        trouble.warn(fmt::format("cannot stress accepted submissions: {}", error.what()));
      }
      Signal().wait(0, rest, stop);
    }
  });
}

}  // namespace grader::app
