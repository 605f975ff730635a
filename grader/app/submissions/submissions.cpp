#include "app/submissions/submissions.hpp"

#include <map>
#include <utility>

#include "app/capabilities.hpp"
#include "app/contests/restrictions.hpp"
#include "app/courses/confinement.hpp"
#include "app/courses/gradebook.hpp"
#include "app/events.hpp"
#include "app/permissions.hpp"
#include "app/problems/assignment_limits.hpp"
#include "app/submissions/redaction.hpp"
#include "judge/tests/staleness.hpp"
#include "store/assignments.hpp"
#include "store/comments.hpp"
#include "store/events.hpp"
#include "store/problem_settings.hpp"

namespace grader::app {
namespace {

/// A partner reads their own points, which may differ from the author's.
PersonId whose_points(Database& database, const Report& report, PersonId reader) {
  const Participant own = load_participant(database, id_of(report.to), reader);
  return std::ranges::count(own.people, report.author) > 0 ? reader : report.author;
}

/// Sets what depends on a report's problem and event as they are now. It looks at each once.
class ReportMarker {
 public:
  ReportMarker(const Caller& caller, PersonId reader)
      : database_(caller.database()),
        staleness_(caller.config(), caller.catalog()),
        reader_(reader) {}

  void mark(Report& report) {
    staleness_.mark(report);
    if (!report.to) {
      const auto [known, is_new] = windows_.try_emplace(report.problem);
      if (is_new) known->second = load_problem_settings(database_, report.problem).window;
      report.late = known->second.is_late(report.submitted_at);
      return;
    }
    const auto [known, is_new] = terms_.try_emplace({report.to->id, report.author});
    if (is_new) known->second = terms_of(database_, *report.to, report.author);
    const Terms& terms = known->second;
    report.late = terms.window.is_late(report.submitted_at);
    report.time_zone = terms.window.calendar.zone;
    if (report.to->is_contest()) return;
    report.penalty = penalty_at(terms.policy, terms.window, report.submitted_at,
                                report.late ? late_days_for(report, *report.to) : 0);
  }

 private:
  /// Returns the late days spent on the assignment. Until the report has a result, it adds those
  /// that may yet be spent.
  int late_days_for(const Report& report, const EventRef& event) {
    const PersonId student = whose_points(database_, report, reader_);
    const auto [known, is_new] = books_.try_emplace({event.course, student});
    Gradebook& book = known->second;
    if (is_new) {
      const Course course = load_assignment(database_, event.id, student).course;
      if (course.rules.late_days > 0)
        book = load_gradebook(database_, course, {.person = student, .released_only = true});
    }
    const auto own = std::ranges::find(book.assignments, event.id, &Assignment::id);
    if (own == book.assignments.end()) return 0;
    const GradeLine& line = book.lines.at(0);
    return line.assignments[own - book.assignments.begin()].late_days +
           (report.grading ? 0 : line.late_days_left);
  }

  Database& database_;
  Staleness staleness_;
  PersonId reader_;
  std::map<std::string, Window> windows_;
  std::map<std::pair<EventId, PersonId>, Terms> terms_;
  std::map<std::pair<CourseId, PersonId>, Gradebook> books_;
};

/// Adds the comments and the points by hand, if they are released or `for_staff`.
void add_marking(Database& database, Report& report, PersonId reader, bool for_staff) {
  if (!report.to || report.to->is_contest()) return;
  const PersonId student = whose_points(database, report, reader);
  const Assignment marked = load_assignment(database, report.to->id, student);
  if (!marked.released && !for_staff) return;
  report.marking = {marked.released, list_comments(database, report.id)};
  const auto by_hand = marked.event.adjustments.find({student, report.problem});
  if (by_hand == marked.event.adjustments.end()) return;
  report.marking->points = by_hand->second.points;
  report.marking->reason = by_hand->second.reason;
}

/// While a contest runs, Restrictions hold back more than this.
Feedback feedback_of(const Caller& caller, const Report& submission, PersonId reader) {
  Feedback own = Feedback::verdict;
  try {
    own = caller.catalog().problem(submission.problem)->feedback;
  } catch (const InputError&) {
    // A problem that cannot be read allows the least.
  }
  const Policy policy = submission.to
                            ? terms_of(caller.database(), *submission.to, submission.author).policy
                            : Policy();
  return assignment_limits(caller, reader, submission.problem)
      .feedback(policy.feedback.value_or(own), own);
}

/// A line to look at is help, which an exam gives only if it asks for full feedback itself.
bool forbids_hints(const Caller& reader, const Report& submission) {
  const auto exam = running_exam(reader);
  return exam && exam->assignment.id == id_of(submission.to) &&
         exam->assignment.event.policy.feedback != Feedback::full;
}

Report shown_report(const Caller& caller, SubmissionId id, bool for_staff, Feedback feedback,
                    std::optional<PersonId> partner = {}) {
  Report report = load_report(caller.database(), id);
  const PersonId shown_to = partner.value_or(person_of(caller.actor));
  ReportMarker(caller, shown_to).mark(report);
  add_marking(caller.database(), report, shown_to, for_staff);
  if (!for_staff) drop_repairs(report);
  const Caller reader = for_staff ? caller : as_user(caller, report.author);
  if (!report.diagnosis.empty() && forbids_hints(reader, report)) drop_hints(report);
  const auto restriction = Restrictions(reader).on(report);
  return restriction ? restricted(std::move(report), *restriction)
                     : redacted(std::move(report), feedback);
}

/// The reports are the caller's own, or their team's.
void drop_sealed_work(const Caller& caller, std::vector<Report>& reports) {
  std::map<EventId, bool> readable;
  std::erase_if(reports, [&](const Report& report) {
    if (!report.to || report.to->is_contest()) return false;
    const auto [known, is_new] = readable.try_emplace(report.to->id);
    if (is_new) known->second = capabilities(caller, report).read;
    return !known->second;
  });
}

}  // namespace

Report summary_of(const Caller& caller, SubmissionId id) {
  require_known(caller.actor);
  try {
    Report summary = load_summary(caller.database(), id);
    const SubmissionCapabilities may = capabilities(caller, summary);
    if (may.read) {
      const auto restriction = Restrictions(caller).on(summary);
      return restriction ? restricted(std::move(summary), *restriction) : summary;
    }
    if (may.is_own)
      refuse_sealed(caller, load_assignment(caller.database(), id_of(summary.to), summary.author));
  } catch (const NotFound&) {
    // Anyone else is refused below, in the same words as for another user's.
    if (is_admin(caller.actor)) throw;
  }
  throw NotFound("you have no submission {}", id);
}

Report summary_to_change(const Caller& caller, SubmissionId id) {
  Report summary = summary_of(caller, id);
  summary.to ? require(caller, *summary.to, &EventCapabilities::change)
             : require_admin(caller.actor);
  return summary;
}

Report report_of(const Caller& caller, SubmissionId id) {
  const Report summary = summary_of(caller, id);
  const SubmissionCapabilities may = capabilities(caller, summary);
  return shown_report(
      caller, id, may.is_staff,
      may.see_tests ? Feedback::full : feedback_of(caller, summary, person_of(caller.actor)));
}

Feedback feedback_for(const Caller& caller, const Report& submission) {
  if (Restrictions(caller).on(submission)) return Feedback::verdict;
  return capabilities(caller, submission).see_tests
             ? Feedback::full
             : feedback_of(caller, submission, person_of(caller.actor));
}

Report authors_report_of(const Caller& caller, SubmissionId id, std::optional<PersonId> partner) {
  const Report summary = summary_of(caller, id);
  return shown_report(caller, id, false, feedback_of(caller, summary, summary.author), partner);
}

Program source_of(const Caller& caller, SubmissionId id) {
  return load_program(caller.database(), summary_of(caller, id).id);
}

SubmissionPage find_submissions(const Caller& caller, SubmissionFilter filter,
                                const std::optional<EventRef>& to) {
  bool sees_all = is_admin(caller.actor);
  if (to) {
    require(caller, *to, &EventCapabilities::read);
    filter.event = to->id;
    sees_all = capabilities(caller, *to).see_work;
    if (!sees_all) filter.team = participant_in(caller, to->id).team;
  }
  if (const auto exam = running_exam(caller)) filter.event = exam->assignment.id;
  if (!sees_all && !filter.team) {
    const PersonId own = require_user(caller.actor).id;
    if (filter.author.value_or(own) != own)
      throw Forbidden("only an admin may list another user's submissions");
    filter.author = own;
  }

  // One more than the page holds tells whether another follows.
  const int limit = filter.limit++;
  SubmissionPage page{.reports = list_submissions(caller.database(), filter)};
  if (std::ssize(page.reports) > limit) {
    page.reports.pop_back();
    page.next = page.reports.back().id;
  }
  if (!sees_all) drop_sealed_work(caller, page.reports);
  ReportMarker marker(caller, person_of(caller.actor));
  const Restrictions restrictions(caller);
  for (Report& report : page.reports) {
    marker.mark(report);
    if (const auto limit_on_it = restrictions.on(report)) {
      report = restricted(std::move(report), *limit_on_it);
    }
  }
  return page;
}

}  // namespace grader::app
