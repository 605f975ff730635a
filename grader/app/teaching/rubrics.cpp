#include "app/teaching/rubrics.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>

#include "app/audit.hpp"
#include "app/capabilities.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/rubric_changes.hpp"
#include "app/permissions.hpp"
#include "app/previews.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "store/assignments.hpp"
#include "store/courses.hpp"
#include "store/events.hpp"
#include "store/submissions.hpp"

namespace grader::app {
namespace {

/// A marker who has opened nothing else for this long is taken to have left.
constexpr std::chrono::minutes visit_length{30};

std::optional<double> mark_of(const Event& event, PersonId person, const std::string& item) {
  const auto given = event.marks.find({person, item});
  if (given == event.marks.end()) return std::nullopt;
  return given->second;
}

SubmissionId latest_work(Database& database, EventId event, const std::vector<PersonId>& people) {
  SubmissionId latest = 0;
  for (const PersonId person : people) {
    for (const Report& report : list_submissions(
             database, {.author = person, .newest_first = true, .limit = 1, .event = event})) {
      latest = std::max(latest, report.id);
    }
  }
  return latest;
}

MarkingLine::State marking_state(const MarkingLine& line) {
  using enum MarkingLine::State;
  const auto missing = std::ranges::count(line.marks, std::optional<double>());
  if (missing == 0) return line.facts.latest > line.facts.seen ? new_work : marked;
  return missing == std::ssize(line.marks) && line.facts.latest == 0 ? no_work : unmarked;
}

}  // namespace

const RubricItem& item_in(const Assignment& assignment, const std::string& name) {
  std::vector<std::string> names;
  for (const RubricItem& item : assignment.event.policy.rubric) {
    if (item_key(item.name) == item_key(name)) return item;
    names.push_back(item.name);
  }
  if (names.empty()) throw NotFound("{} has no rubric", assignment.path());
  throw NotFound("the rubric of {} has no item \"{}\"; it has {}", assignment.path(),
                 preview(name, 100), join(names, ", "));
}

void give_marks(const Caller& caller, EventId id, PersonId student, const NewMarks& marks,
                std::optional<SubmissionId> seen) {
  Database& database = caller.database();
  const EventRef event = load_event_ref(database, id);
  require(caller, event, &EventCapabilities::mark);
  atomically(caller, [&] {
    const Member member = member_of(caller, event.course, student);
    if (member.role != CourseRole::student)
      throw InputError("{} is on the course's staff, whose work is not marked", member.user);
    const Assignment assignment = load_assignment(database, id, student);
    Stakes stakes{.people = {student}};
    std::vector<std::string> changes;
    for (const auto& [name, points] : marks) {
      const RubricItem& item = item_in(assignment, name);
      if (points && *points > item.points) {
        throw InputError("the points for {} must be a number from 0 to {}, not {}", item.name,
                         item.points, *points);
      }
      const std::optional<double> before = mark_of(assignment.event, student, item.name);
      // Most marks are first ones, which lower nothing and so need no ranking of the class.
      if (points.value_or(0) < before.value_or(0)) stakes.events = {event};
      if (points == before) continue;
      changes.push_back(points ? fmt::format("{}={}", item.name, *points) : item.name + "=none");
    }
    previewed(caller, stakes, [&] {
      const std::vector<PersonId> people = assignment.event.participant_of(student).people;
      const SubmissionId known = seen ? *seen : latest_work(database, id, people);
      for (const PersonId person : people) {
        for (const auto& [name, points] : marks) {
          save_mark(database, id, person, item_in(assignment, name).name, points,
                    caller.actor.signature(), known);
        }
      }
      if (changes.empty()) return;
      audit(caller, "mark.rubric",
            fmt::format("marked {} in {}: {}", member.user, event.name, join(changes, ", ")));
    });
  });
}

Assignment rename_item(const Caller& caller, EventId id, const std::string& from,
                       const std::string& to) {
  Assignment assignment;
  atomically(caller, [&] {
    assignment = find_assignment(caller, id, &EventCapabilities::change);
    const std::string before = item_in(assignment, from).name;
    const std::string after = typed_item_name(to);
    std::ranges::find(assignment.event.policy.rubric, before, &RubricItem::name)->name = after;
    check_rubric(assignment.event);
    save_assignment(caller.database(), assignment);
    rename_marks(caller.database(), id, before, after);
    audit(caller, "assignment.set",
          fmt::format("renamed the item {} of {} to {}", before, assignment.path(), after));
    assignment = load_assignment(caller.database(), id);
  });
  return assignment;
}

bool MarkingLine::has(PersonId person) const {
  return std::ranges::count(students, person, &Member::id) > 0;
}

std::vector<MarkingLine> marking_lines(const Caller& caller, const Assignment& assignment,
                                       const Among& among) {
  Database& database = caller.database();
  const Event& event = assignment.event;
  std::vector<Member> members = members_of(caller, assignment.course.id);
  std::ranges::move(list_stand_ins(database, assignment.id), std::back_inserter(members));
  std::map<PersonId, MarkingFacts> facts = load_marking_facts(database, assignment.id);
  const auto visits =
      list_marking_visits(database, assignment.id, caller.arrived_at - visit_length);

  std::vector<MarkingLine> lines;
  std::map<PersonId, std::size_t> line_of;
  for (Member& member : members) {
    if (member.role != CourseRole::student) continue;
    if (const auto known = line_of.find(member.id); known != line_of.end()) {
      lines[known->second].students.push_back(std::move(member));
      continue;
    }
    MarkingLine& line = lines.emplace_back();
    for (const PersonId mate : event.participant_of(member.id).people) {
      line_of[mate] = lines.size() - 1;
      const MarkingFacts& own = facts[mate];
      line.facts.latest = std::max(line.facts.latest, own.latest);
      line.facts.seen = std::max(line.facts.seen, own.seen);
      if (!own.author.empty()) line.facts.author = own.author;
      std::ranges::copy_if(visits, std::back_inserter(line.visits), [&](const MarkingVisit& visit) {
        return visit.student == mate && visit.marker != person_of(caller.actor);
      });
    }
    for (const RubricItem& item : event.policy.rubric)
      line.marks.push_back(mark_of(event, member.id, item.name));
    line.state = marking_state(line);
    line.students.push_back(std::move(member));
  }
  std::erase_if(lines, [&](const MarkingLine& line) {
    return std::ranges::none_of(line.students,
                                [&](const Member& one) { return among.takes(one.id); });
  });
  return lines;
}

void open_for_marking(const Caller& caller, const Assignment& assignment, PersonId student) {
  if (!caller.actor.user || !capabilities(caller, assignment.ref()).mark) return;
  save_marking_visit(caller.database(), assignment.id, caller.actor.user->id, student,
                     caller.arrived_at);
}

std::optional<MarkingLine> next_to_mark(const Caller& caller, EventId id, const Among& among,
                                        std::optional<PersonId> after) {
  std::optional<MarkingLine> next;
  // One transaction, so that two markers who ask at once get different work.
  atomically(caller, [&] {
    const Assignment assignment = find_assignment(caller, id, &EventCapabilities::mark);
    if (assignment.event.policy.rubric.empty())
      throw InputError("{} has no rubric", assignment.path());
    std::vector<MarkingLine> lines = marking_lines(caller, assignment, among);
    const auto left = std::ranges::find_if(
        lines, [&](const MarkingLine& line) { return after && line.has(*after); });
    if (left != lines.end()) std::ranges::rotate(lines, lines.erase(left));
    const auto found = std::ranges::find_if(
        lines, [](const MarkingLine& line) { return line.waits() && line.visits.empty(); });
    std::optional<PersonId> student;
    if (found != lines.end()) student = next.emplace(*found).students.front().id;
    if (caller.actor.user)
      save_marking_visit(caller.database(), id, caller.actor.user->id, student, caller.arrived_at);
  });
  return next;
}

std::vector<UsedComment> used_comments(const Caller& caller, const Assignment& assignment) {
  require(caller, assignment.ref(), &EventCapabilities::see_work);
  return list_used_comments(caller.database(), assignment.id, 200);
}

}  // namespace grader::app
