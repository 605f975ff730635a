#include "app/contests/rejudging.hpp"

#include <set>

#include "app/audit.hpp"
#include "app/contests/boards.hpp"
#include "app/contests/clarifications.hpp"
#include "app/contests/contests.hpp"
#include "app/submissions/rejudging.hpp"
#include "app/submissions/submitting.hpp"
#include "base/text.hpp"

namespace grader::app {
namespace {

/// A team that has lost an accepted verdict must hear of it while it can still submit.
void announce_changes(const Caller& caller, const RejudgeEffect& effect) {
  const Contest& contest = effect.record->contest;
  if (contest.phase_at(caller.arrived_at) != Phase::running) return;
  std::set<std::size_t> changed;
  for (const auto& [before, after] : effect.results) {
    // Under ICPC rules, teams see no partial scores.
    if (before.verdict != after.verdict || contest.rules == Rules::ioi)
      changed.insert(before.problem);
  }
  for (const std::size_t problem : changed) {
    announce(caller, contest.id, contest.problems[problem].label,
             "This problem was rejudged. Check the results of your submissions to it.");
  }
}

}  // namespace

RejudgeEffect rejudge_preview(const Caller& caller, EventId event) {
  const Participation part = find_contest_as_jury(caller, event);
  const RejudgeId rejudge = rejudge_of_contest(caller.database(), event);
  std::map<SubmissionId, std::optional<Grading>> gradings;
  for (const SubmissionId id : list_previewed(caller.database(), rejudge))
    gradings[id] = load_preview(caller.database(), rejudge, id);
  return effect_of(record_of(caller, part), gradings);
}

std::vector<SubmissionId> previewed_submissions(const Caller& caller, EventId event) {
  find_contest_as_jury(caller, event);
  return list_previewed(caller.database(), rejudge_of_contest(caller.database(), event));
}

void require_current_previews(const Caller& caller, EventId event) {
  find_contest_as_jury(caller, event);
  require_current_previews(caller, rejudge_of_contest(caller.database(), event));
}

RejudgeEffect apply_rejudge(const Caller& caller, EventId event, std::optional<std::size_t> seen) {
  RejudgeEffect effect;
  atomically(caller, [&] {
    effect = rejudge_preview(caller, event);
    const std::string& name = effect.record->contest.name;
    if (effect.submissions == 0) throw InputError("{} has no rejudge to apply", name);
    if (effect.waiting > 0) {
      throw InputError("the preview still lacks {}", counted(effect.waiting, "result"));
    }
    if (seen.value_or(effect.submissions) != effect.submissions) {
      throw InputError("the preview has changed since you saw it; look at it again");
    }
    store_previews(caller, rejudge_of_contest(caller.database(), event));
    announce_changes(caller, effect);
    audit(
        caller, "contest.rejudge",
        fmt::format("applied a rejudge of {} to {}, which changed {} and {}",
                    counted(effect.submissions, "submission"), name,
                    counted(effect.results.size(), "result"), counted(effect.rows.size(), "row")));
  });
  announce_work(caller);
  return effect;
}

std::size_t discard_rejudge(const Caller& caller, EventId event) {
  std::size_t count = 0;
  atomically(caller, [&] {
    const Contest found = find_contest_as_jury(caller, event).contest;
    const RejudgeId rejudge = rejudge_of_contest(caller.database(), event);
    count = list_previewed(caller.database(), rejudge).size();
    set_rejudge_state(caller.database(), rejudge, Rejudge::State::discarded);
    if (count > 0) audit(caller, "contest.rejudge", "discarded a rejudge of " + found.name);
  });
  return count;
}

}  // namespace grader::app
