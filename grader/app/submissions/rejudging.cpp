#include "app/submissions/rejudging.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "app/audit.hpp"
#include "app/capabilities.hpp"
#include "app/daemon_backend.hpp"
#include "app/permissions.hpp"
#include "app/problems/problems.hpp"
#include "app/submissions/submissions.hpp"
#include "app/submissions/submitting.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "dispatch/kinds/grade.hpp"
#include "judge/tests/staleness.hpp"
#include "model/points.hpp"
#include "store/queue.hpp"
#include "store/removed_problems.hpp"

namespace grader::app {
namespace {

using State = Rejudge::State;

/// The results of an archived course and of a removed problem are final.
class FinalResults {
 public:
  explicit FinalResults(Database& database) {
    for (const Course& course : list_courses(database)) {
      if (course.archived) archived_.insert(course.id);
    }
  }

  bool contains(const Report& report) const {
    return is_former_id(report.problem) || (report.to && archived_.contains(report.to->course));
  }

 private:
  std::set<CourseId> archived_;
};

std::vector<SubmissionId> chosen_for_rejudge(const Caller& caller, const RejudgeChoice& choice) {
  if (choice.to) require(caller, *choice.to, &EventCapabilities::change);
  if (!choice.to && choice.ids.empty()) require_admin(caller.actor);
  const FinalResults final_results(caller.database());
  Staleness staleness(caller.config(), caller.catalog());
  std::vector<SubmissionId> chosen;
  const auto consider = [&](Report report) {
    if (final_results.contains(report)) return;
    if (choice.problem && report.problem != *choice.problem) return;
    if (choice.to && report.to != choice.to) return;
    if (choice.stale_only) staleness.mark(report);
    if (report.stale || !choice.stale_only) chosen.push_back(report.id);
  };
  for (const SubmissionId id : std::set(choice.ids.begin(), choice.ids.end())) {
    // An admin's rejudge passes over an archived course, and is not refused for it.
    consider(is_admin(caller.actor) ? summary_of(caller, id) : summary_to_change(caller, id));
  }
  SubmissionFilter filter{.problem = choice.problem};
  if (choice.to) filter.event = choice.to->id;
  while (choice.ids.empty()) {
    std::vector<Report> page = list_submissions(caller.database(), filter);
    if (page.empty()) break;
    filter.after = page.back().id;
    for (Report& report : page) consider(std::move(report));
  }
  return chosen;
}

/// Describes the rejudge, and sets the event whose staff decide on it.
Rejudge rejudge_for(Database& database, const RejudgeChoice& choice,
                    const std::vector<SubmissionId>& chosen) {
  if (chosen.size() == 1) {
    return {.to = load_summary(database, chosen[0]).to,
            .subject = fmt::format("submission {}", chosen[0]),
            .only = chosen[0]};
  }
  std::string subject = counted(chosen.size(), "submission");
  if (choice.problem) subject += " of " + *choice.problem;
  if (choice.to) subject += " in " + choice.to->name;
  return {.to = choice.to, .subject = subject};
}

RejudgeId rejudge_for_jury(Database& database, const EventRef& contest) {
  const RejudgeId held = rejudge_of_contest(database, contest.id);
  return held > 0 ? held : add_rejudge(database, {0, contest, contest.name, {}, State::held});
}

void add_once(std::vector<EventRef>& events, const EventRef& event) {
  if (std::ranges::count(events, event) == 0) events.push_back(event);
}

/// A preview that was graded before its problem changed would store a verdict that is wrong now.
class PreviewCheck {
 public:
  explicit PreviewCheck(const Caller& caller)
      : caller_(caller),
        final_results_(caller.database()),
        staleness_(caller.config(), caller.catalog()) {}

  void require_current(Report summary, std::optional<Grading> preview) {
    if (!preview || preview->verdict == Verdict::judge_error) return;
    if (final_results_.contains(summary)) return;
    summary.grading = std::move(preview);
    staleness_.mark(summary);
    if (!summary.stale) return;
    // A problem that cannot be read throws its own cause here.
    throw InputError(
        "{} has changed since these results were worked out; discard them, and rejudge again",
        caller_.catalog().problem(summary.problem)->id);
  }

 private:
  const Caller& caller_;
  const FinalResults final_results_;
  Staleness staleness_;
};

bool may_decide(const Caller& caller, const Rejudge& rejudge) {
  return is_admin(caller.actor) || (rejudge.to && capabilities(caller, *rejudge.to).change);
}

/// Makes the new result count, unless it is the judge's error.
void store_preview(const Caller& caller, RejudgeId id, SubmissionId submission,
                   const FinalResults& final_results) {
  Database& database = caller.database();
  const auto grading = load_preview(database, id, submission);
  if (!grading || grading->verdict == Verdict::judge_error) return;
  drop_preview(database, id, submission);
  const Report summary = load_summary(database, submission);
  if (final_results.contains(summary)) return;
  drop_explanation_jobs(database, submission);
  record_of_result(caller.config(), *caller.catalog().problem(summary.problem), submission,
                   summary.language, *grading, Priority::rejudge_explanation)(database);
}

void store_all_but(const Caller& caller, RejudgeId id, const std::set<SubmissionId>& later) {
  const FinalResults final_results(caller.database());
  for (const SubmissionId submission : list_previewed(caller.database(), id)) {
    if (!later.contains(submission)) store_preview(caller, id, submission, final_results);
  }
  set_rejudge_state(caller.database(), id, State::applied);
}

/// Always false in a contest, where the scores of subtasks count too.
bool changes_no_points(const Report& summary, const std::optional<Grading>& grading) {
  return grading && summary.grading && !(summary.to && summary.to->is_contest()) &&
         grading->verdict == summary.grading->verdict && grading->score == summary.grading->score;
}

/// Stores its results inside previewed(), after `check` has agreed in the same transaction. Most
/// change nobody's points, and those follow in parts, so that no other writer waits for them.
void store_previewed(const Caller& caller, RejudgeId id, const std::function<bool()>& check) {
  Database& database = caller.database();
  Stakes stakes;
  std::set<SubmissionId> later;
  std::set<std::string> problems;
  PreviewCheck previews(caller);
  for (const SubmissionId submission : list_previewed(database, id)) {
    const Report summary = load_summary(database, submission);
    std::optional<Grading> preview = load_preview(database, id, submission);
    const bool keeps_points = changes_no_points(summary, preview);
    previews.require_current(summary, std::move(preview));
    if (keeps_points &&
        // A problem that cannot be read must stop the rejudge before any of it is applied.
        !problems.insert(summary.problem).second) {
      later.insert(submission);
      continue;
    }
    if (summary.to) add_once(stakes.events, *summary.to);
    if (!summary.to) stakes.practice.insert(summary.problem);
    stakes.people.insert(summary.author);
  }
  previewed(caller, stakes, [&] {
    if (check()) store_all_but(caller, id, later);
  });
  if (later.empty() || rejudge_numbered(caller, id).state != State::applied) return;
  const FinalResults final_results(database);
  in_parts(caller, [&](const MayCommit& may_commit) {
    for (const SubmissionId submission : later) {
      store_preview(caller, id, submission, final_results);
      may_commit();
    }
  });
}

/// Undoes the change whose preview it holds.
struct Undone : std::exception {
  explicit Undone(Preview its_preview) : preview(std::move(its_preview)) {}
  Preview preview;
};

void settle(Backend& backend, RejudgeId id) {
  Caller caller{backend, {.is_operator = true}, backend.judge().clock.now()};
  caller.on_preview = [](const Preview& preview) {
    if (!preview.empty()) throw Undone(preview);
  };
  const auto is_undecided = [&] { return rejudge_numbered(caller, id).state == State::automatic; };
  const auto hold = [&] {
    if (is_undecided()) set_rejudge_state(backend.database(), id, State::held);
  };
  try {
    with_preview_aside(caller,
                       [&](const Caller& asker) { store_previewed(asker, id, is_undecided); });
    announce_work(caller);
  } catch (const Undone&) {
    atomically(caller, hold);
  } catch (const InputError&) {
    // Its page will name the cause, such as a problem that cannot be read.
    atomically(caller, hold);
  }
}

}  // namespace

StartedRejudge start_rejudge(const Caller& caller, const RejudgeChoice& choice, RejudgeMode mode) {
  if (choice.problem) find_problem(caller, *choice.problem);
  const std::vector<SubmissionId> chosen = chosen_for_rejudge(caller, choice);
  Database& database = caller.database();
  const bool is_dry = mode == RejudgeMode::dry_run;
  StartedRejudge started;
  in_parts(caller, [&](const MayCommit& may_commit) {
    std::vector<SubmissionId> previews;
    for (const SubmissionId id : chosen) {
      may_commit();
      if (!is_dry) drop_previews(database, id);
      const std::optional<EventRef> to = load_summary(database, id).to;
      const bool has_result = needs_preview(database, id);
      if (has_result && !is_dry && to && to->is_contest()) {
        queue_preview(database, rejudge_for_jury(database, *to), id);
        add_once(started.juries, *to);
      } else if (has_result && mode != RejudgeMode::at_once) {
        previews.push_back(id);
        started.queued.push_back(id);
      } else if (!is_dry && !queue_rejudges(database, {id}).empty()) {
        started.queued.push_back(id);
      }
    }
    if (started.queued.empty()) return;
    Rejudge rejudge = rejudge_for(database, choice, started.queued);
    // Until all of it is queued, it must not be applied.
    rejudge.state = State::dry_run;
    if (!previews.empty()) started.id = add_rejudge(database, rejudge);
    for (const SubmissionId id : previews) {
      may_commit();
      // Another rejudge may have begun between two parts.
      if (!is_dry) drop_previews(database, id);
      queue_preview(database, started.id, id);
    }
    if (is_dry) return;
    if (!previews.empty()) set_rejudge_state(database, started.id, State::automatic);
    audit(caller, "submission.rejudge",
          (previews.empty() ? "rejudged " : "began a rejudge of ") + rejudge.subject);
  });
  if (caller.backend.place() == Backend::Place::in_daemon) {
    for (const SubmissionId id : started.queued) caller.backend.service().feed.publish_change(id);
  }
  announce_work(caller);
  return started;
}

Rejudge rejudge_numbered(const Caller& caller, RejudgeId id) {
  require_known(caller.actor);
  const auto found = find_rejudge(caller.database(), id);
  if (!found || !may_decide(caller, *found)) throw NotFound("you have no rejudge {}", id);
  return *found;
}

std::vector<Rejudge> open_rejudges(const Caller& caller) {
  std::vector<Rejudge> open = list_open_rejudges(caller.database());
  std::erase_if(open, [&](const Rejudge& rejudge) { return !may_decide(caller, rejudge); });
  return open;
}

std::vector<PreviewedResult> previewed_changes(const Caller& caller, RejudgeId id) {
  Database& database = caller.database();
  std::vector<PreviewedResult> changes;
  for (const SubmissionId submission : list_previewed(database, rejudge_numbered(caller, id).id)) {
    const auto after = load_preview(database, id, submission);
    Report before = load_summary(database, submission);
    if (!after || !before.grading) continue;
    const bool is_fault = after->verdict == Verdict::judge_error;
    if (is_fault || before.grading->verdict != after->verdict ||
        !is_same_score(before.grading->score, after->score)) {
      changes.push_back(
          {std::move(before), {after->verdict, after->score}, is_fault ? after->message : ""});
    }
  }
  return changes;
}

Preview falls_of_rejudge(const Caller& caller, RejudgeId id) try {
  Caller trying = caller;
  trying.on_preview = [](const Preview& preview) { throw Undone(preview); };
  with_preview_aside(trying, [&](const Caller& asker) {
    store_previewed(asker, rejudge_numbered(caller, id).id, [] { return true; });
  });
  return {};
} catch (const Undone& undone) {
  return undone.preview;
}

void apply_rejudge(const Caller& caller, RejudgeId id) {
  store_previewed(caller, rejudge_numbered(caller, id).id, [&] {
    const Rejudge rejudge = rejudge_numbered(caller, id);
    if (rejudge.state == State::applied) return false;
    if (rejudge.state > State::held || rejudge.submissions == 0)
      throw InputError("rejudge {} was discarded, or a later one has taken its place", id);
    if (rejudge.waiting > 0)
      throw InputError("the preview still lacks {}", counted(rejudge.waiting, "result"));
    audit(caller, "submission.rejudge", "applied the rejudge of " + rejudge.subject);
    return true;
  });
  announce_work(caller);
}

void discard_rejudge(const Caller& caller, RejudgeId id) {
  atomically(caller, [&] {
    const Rejudge rejudge = rejudge_numbered(caller, id);
    if (rejudge.state == State::applied) throw InputError("rejudge {} is applied already", id);
    set_rejudge_state(caller.database(), id, State::discarded);
    if (rejudge.state <= State::held)
      audit(caller, "submission.rejudge", "discarded the rejudge of " + rejudge.subject);
  });
}

void require_current_previews(const Caller& caller, RejudgeId id) {
  Database& database = caller.database();
  PreviewCheck previews(caller);
  for (const SubmissionId submission : list_previewed(database, id)) {
    previews.require_current(load_summary(database, submission),
                             load_preview(database, id, submission));
  }
}

void store_previews(const Caller& caller, RejudgeId id) {
  require_current_previews(caller, id);
  store_all_but(caller, id, {});
}

void settle_rejudges(Backend& backend) {
  for (const Rejudge& rejudge : list_open_rejudges(backend.database())) {
    if (rejudge.state == State::automatic && rejudge.waiting == 0) settle(backend, rejudge.id);
  }
}

std::jthread keep_settling_rejudges(Service& service) {
  return std::jthread([&service](const std::stop_token& stop) {
    DaemonBackend backend(service);
    for (Trouble trouble; !stop.stop_requested(); Signal().wait(0, std::chrono::seconds(1), stop)) {
      try {
        settle_rejudges(backend);
      } catch (const std::exception& error) {
        trouble.warn(fmt::format("cannot apply a rejudge: {}", error.what()));
      }
    }
  });
}

}  // namespace grader::app
