#include "app/courses/assignments.hpp"

#include <algorithm>
#include <chrono>

#include "app/audit.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/rubric_changes.hpp"
#include "app/events.hpp"
#include "app/previews.hpp"
#include "app/typed.hpp"
#include "base/text.hpp"
#include "store/assignments.hpp"
#include "store/courses.hpp"
#include "store/downloads.hpp"
#include "store/submissions.hpp"

namespace grader::app {
namespace {

/// Throws if a team that exists already contradicts the settings.
void check_teams(const Assignment& assignment) {
  const Policy& policy = assignment.event.policy;
  for (const auto& [member, team] : assignment.event.teams) {
    if (policy.duration && team.people.size() > 1)
      throw InputError("{} has teams, so it cannot be timed; part them first", assignment.path());
    if (policy.team_size > 1 && std::ssize(team.people) > policy.team_size) {
      throw InputError("{} has a team of {}, which is more than {}; change that team first",
                       assignment.path(), team.people.size(), policy.team_size);
    }
  }
}

void apply(const Caller& caller, const AssignmentEdit& edit, Assignment& assignment) {
  const Event& event = assignment.event;
  const std::vector<std::string> had = ids_of(event.problems);
  const bool could_lack_category = assignment.id != EventId{} && event.policy.category.empty();
  edit(assignment);
  const std::vector<Category>& categories = assignment.course.rules.categories;
  if (!categories.empty() && event.policy.category.empty() && !could_lack_category) {
    throw InputError("{} weighs its assignments by category, so this one needs one, such as {}",
                     assignment.course.name, categories.front().name);
  }
  if (assignment.title.empty()) assignment.title = assignment.name;
  if (event.problems.empty()) throw InputError("an assignment needs at least one problem");
  require_assignable(caller, ids_of(event.problems), had);
  check_assignment(assignment);
  check_rubric(event);
  check_teams(assignment);
}

/// Throws if a student would have more points by hand than the problem is now worth.
void check_points_by_hand(const Caller& caller, const Assignment& assignment) {
  const std::vector<EventProblem>& problems = assignment.event.problems;
  for (const auto& [whose, adjustment] : assignment.event.adjustments) {
    const auto problem = std::ranges::find(problems, whose.second, &EventProblem::id);
    if (problem == problems.end() || adjustment.points <= problem->points) continue;
    if (const auto student = load_member(caller.database(), assignment.course.id, whose.first)) {
      throw InputError("{} has {} points by hand for {}, which is more than {}; lower those first",
                       student->user, adjustment.points, problem->id, problem->points);
    }
  }
}

std::string settings_in_words(const Assignment& assignment) {
  const Event& event = assignment.event;
  std::vector<std::string> parts;
  parts.reserve(event.problems.size());
  for (const EventProblem& problem : event.problems) {
    parts.push_back(fmt::format("{}={}", problem.id, problem.points));
  }
  if (event.window.opens) parts.push_back("opens " + format_timestamp(*event.window.opens));
  if (event.window.due) parts.push_back("due " + format_timestamp(*event.window.due));
  if (event.window.closes) parts.push_back("closes " + format_timestamp(*event.window.closes));
  if (event.policy.counts == Counts::last) parts.emplace_back("the last counts");
  if (!event.policy.category.empty()) parts.push_back("in " + event.policy.category);
  if (event.policy.late_penalty)
    parts.push_back(fmt::format("{}% a day", *event.policy.late_penalty));
  if (event.policy.tries) parts.push_back(fmt::format("{} tries", *event.policy.tries));
  if (event.policy.team_size > 1)
    parts.push_back(fmt::format("teams of {}", event.policy.team_size));
  if (const auto& duration = event.policy.duration)
    parts.push_back(fmt::format("lasts {} s", *duration / std::chrono::seconds(1)));
  if (!event.policy.addresses.empty()) parts.push_back("from " + join(event.policy.addresses, " "));
  for (const RubricItem& item : event.policy.rubric)
    parts.push_back(fmt::format("item {}={}", item.name, item.points));
  return fmt::format("{}: {}", assignment.path(), join(parts, ", "));
}

}  // namespace

Assignment add_assignment(const Caller& caller, CourseId course, const std::string& name,
                          const AssignmentEdit& edit) {
  Assignment assignment{.course = course_for(caller, course, &EventCapabilities::change)};
  assignment.event.window.calendar = assignment.course.calendar;
  assignment.name = typed_name(name, "an assignment's name");
  apply(caller, edit, assignment);
  atomically(caller, [&] {
    assignment.id = save_assignment(caller.database(), assignment);
    audit(caller, "assignment.add", "added " + settings_in_words(assignment));
  });
  return assignment;
}

Assignment change_assignment(const Caller& caller, EventId id, const AssignmentEdit& edit) {
  Assignment assignment = find_assignment(caller, id, &EventCapabilities::change);
  Stakes stakes{{assignment.ref()}};
  if (!assignment.event.marks.empty()) {
    Assignment edited = assignment;
    edit(edited);
    stakes.question = rubric_question(assignment.event, edited.event);
  }
  previewed(caller, stakes, [&] {
    assignment = load_assignment(caller.database(), id);
    apply(caller, edit, assignment);
    check_points_by_hand(caller, assignment);
    check_marks(caller, assignment);
    save_assignment(caller.database(), assignment);
    audit(caller, "assignment.set", "changed " + settings_in_words(assignment));
  });
  return assignment;
}

Assignment remove_assignment(const Caller& caller, EventId id) {
  Assignment assignment;
  atomically(caller, [&] {
    assignment = find_assignment(caller, id, &EventCapabilities::change);
    const auto work = list_submissions(caller.database(), {.limit = 1, .event = assignment.id});
    if (!work.empty() || !assignment.event.adjustments.empty() || !assignment.event.marks.empty()) {
      throw InputError("{} holds work or points, so it cannot be removed", assignment.path());
    }
    if (!list_unplaced(caller.database(), assignment.id).empty()) {
      throw InputError("{} holds work that waits to be placed; drop that first", assignment.path());
    }
    for (const auto& [student, sitting] : assignment.event.sittings) {
      if (sitting.started)
        throw InputError("students have started {}; reset their clocks first", assignment.path());
    }
    delete_assignment(caller.database(), assignment.id);
    audit(caller, "assignment.remove", "removed " + settings_in_words(assignment));
  });
  return assignment;
}

void extend(const Caller& caller, EventId id, PersonId student, std::optional<Timestamp> due) {
  const Assignment assignment = find_assignment(caller, id, &EventCapabilities::change);
  const PersonId whose = assignment.event.policy.duration ? PersonId{} : student;
  if (due && !usual_window_for(assignment.event, whose).is_late(*due)) {
    throw InputError("that is no extension: {} is due later, or never", assignment.path());
  }
  previewed(caller, {.events = {assignment.ref()}, .people = {student}}, [&] {
    const Member member = member_of(caller, assignment.course.id, student);
    save_extension(caller.database(), id, student, due);
    audit(caller, "assignment.extend",
          fmt::format("set the due time of {} in {} to {}", member.user, assignment.path(),
                      due ? format_timestamp(*due) : "the usual one"));
  });
}

}  // namespace grader::app
