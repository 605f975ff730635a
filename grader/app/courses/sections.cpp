#include "app/courses/sections.hpp"

#include <algorithm>
#include <set>

#include "app/audit.hpp"
#include "app/courses/courses.hpp"
#include "app/previews.hpp"
#include "app/typed.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "contest/exam.hpp"
#include "contest/sections.hpp"
#include "store/assignments.hpp"
#include "store/submissions.hpp"

namespace grader::app {
namespace {

/// Whether the student would lose if a time of theirs moved from `old` to `earlier`, other than by
/// having less time to come.
bool relies_on_time(const Caller& caller, const Assignment& assignment, PersonId student,
                    std::optional<Timestamp> old, std::optional<Timestamp> earlier) {
  if (!earlier || earlier >= old) return false;
  if (end_of_sitting(assignment.event, student)) return true;
  if (caller.arrived_at <= earlier) return false;
  if (caller.arrived_at <= old) return true;
  const auto is_after = [&](const Report& work) { return work.submitted_at > earlier; };
  return std::ranges::any_of(assignment.event.participant_of(student).people, [&](PersonId mate) {
    return std::ranges::any_of(
        list_submissions(caller.database(), {.author = mate, .event = assignment.id}), is_after);
  });
}

/// `old` is the assignment as it was before the student's sections changed.
void keep_needed_times(const Caller& caller, const Assignment& old, const Member& student) {
  Database& database = caller.database();
  const Window was = window_for(old.event, student.id);
  const Window now = window_for(load_assignment(database, old.id, student.id).event, student.id);
  if (!was.due || !now.due) return;
  const bool needs_due = relies_on_time(caller, old, student.id, was.due, now.due);
  const bool needs_closing =
      was.closes > was.due && relies_on_time(caller, old, student.id, was.closes, now.closes);
  if (!needs_due && !needs_closing) return;
  save_extension(database, old.id, student.id, was.due);
  std::string kept = "the due time " + format_timestamp(*was.due);
  if (was.closes && was.closes > std::max(was.due, now.closes)) {
    keep_closing_time(database, old.id, student.id, *was.closes);
    kept += " and the closing time " + format_timestamp(*was.closes);
  }
  audit(caller, "assignment.extend",
        fmt::format("kept {} for {} in {}, as their section changed", kept, student.user,
                    old.path()));
}

}  // namespace

void keep_section(const Caller& caller, Gradebook& book, const std::string& section) {
  if (section.empty()) return;
  const std::string name =
      section_named(section_names(members_of(caller, book.course.id)), section);
  std::erase_if(book.lines,
                [&](const GradeLine& line) { return !is_in_section(line.student, name); });
}

std::vector<std::string> spelled_sections(const std::vector<std::string>& typed,
                                          std::vector<std::string>& known) {
  constexpr std::size_t most = 100;
  if (typed.size() > most) throw TooLarge("one person may be in at most {} sections", most);
  std::set<std::string> names;
  for (const std::string& text : typed) {
    const std::string name = harmless_line(typed_text(text, "a section's name", 400));
    if (is_none(name)) continue;
    const auto same = std::ranges::find(known, lowercase(name), lowercase);
    names.insert(same != known.end() ? *same : known.emplace_back(name));
  }
  return {names.begin(), names.end()};
}

void move_to_sections(const Caller& caller, const Course& course, PersonId person,
                      const std::vector<std::string>& sections) {
  Database& database = caller.database();
  const auto member = load_member(database, course.id, person);
  // A first section can only make a due time later.
  const bool may_lose = member && member->role == CourseRole::student && !member->sections.empty();
  const auto before =
      may_lose ? list_assignments(database, course, person) : std::vector<Assignment>();
  save_sections(database, course.id, person, sections);
  for (const Assignment& old : before) {
    if (member && !old.event.section_times.empty()) keep_needed_times(caller, old, *member);
  }
}

Member set_sections(const Caller& caller, CourseId id, PersonId person,
                    const std::vector<std::string>& sections) {
  const Course course = course_for(caller, id, &EventCapabilities::change);
  Member member;
  previewed(caller, {.events = assignments_in(caller, course), .people = {person}}, [&] {
    member = member_of(caller, id, person);
    std::vector<std::string> known = section_names(members_of(caller, id));
    member.sections = spelled_sections(sections, known);
    move_to_sections(caller, course, person, member.sections);
    audit(caller, "course.member",
          fmt::format("set the sections of {} in {} to \"{}\"", member.user, course.name,
                      join(member.sections, ", ")));
  });
  return member;
}

}  // namespace grader::app
