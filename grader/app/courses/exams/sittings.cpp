#include "app/courses/exams/sittings.hpp"

#include <algorithm>
#include <functional>

#include "app/audit.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/confinement.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/exams/addresses.hpp"
#include "app/courses/sections.hpp"
#include "app/permissions.hpp"
#include "app/previews.hpp"
#include "base/time.hpp"
#include "base/unicode.hpp"
#include "contest/contest.hpp"
#include "contest/exam.hpp"
#include "store/assignments.hpp"
#include "store/full/sittings.hpp"

namespace grader::app {
namespace {

void require_timed(const Assignment& assignment) {
  if (!assignment.event.policy.duration)
    throw InputError("{} is no timed exam: it has no duration", assignment.path());
}

Candidate candidate_of(const Event& event, Member student,
                       const std::map<PersonId, double>& accommodations, Timestamp now) {
  using enum Candidate::State;
  const PersonId id = student.id;
  Candidate one{.student = std::move(student), .ends = end_of_sitting(event, id)};
  one.state = !one.ends ? not_started : is_sitting(event, id, now) ? sitting : finished;
  if (accommodations.contains(id)) one.sitting.time_factor = accommodations.at(id);
  if (one.ends) one.sitting = event.sittings.at(id);
  one.time = one.sitting.allowed(event.policy.duration.value_or(Duration()));
  return one;
}

/// Changes `sitting`, and returns what it did for the log, or "" if there was nothing to do.
using SittingEdit = std::function<std::string(const Assignment&, const Candidate&,
                                              std::optional<Sitting>& sitting)>;

Candidate edit_sitting(const Caller& caller, EventId id, PersonId person, EventRight right,
                       const SittingEdit& edit) {
  Database& database = caller.database();
  const auto stored = [&](const Assignment& exam) {
    const auto member = load_member(database, exam.course.id, person);
    if (!member || member->role != CourseRole::student)
      throw InputError("only a student of {} sits its exams", exam.course.name);
    return candidate_of(exam.event, *member, load_accommodations(database, exam.course.id),
                        caller.arrived_at);
  };
  Candidate after;
  atomically(caller, [&] {
    require_timed(find_assignment(caller, id, right));
    const Assignment exam = load_assignment(database, id, person);
    const Candidate before = stored(exam);
    std::optional<Sitting> sitting = before.sitting;
    if (const std::string done = edit(exam, before, sitting); !done.empty()) {
      save_sitting(database, id, person, sitting);
      audit(caller, "exam.sitting",
            fmt::format("{} the sitting of {} in {}", done, before.student.user, exam.path()));
    }
    after = stored(load_assignment(database, id, person));
  });
  return after;
}

EventRight right_to_sit(const Caller& caller, PersonId student) {
  return student == person_of(caller.actor) ? &EventCapabilities::hand_in
                                            : &EventCapabilities::change;
}

void require_started(const Assignment& exam, const Candidate& one) {
  if (!one.ends) throw InputError("{} has not started {}", one.student.user, exam.path());
}

}  // namespace

std::vector<Candidate> candidates_in(const Caller& caller, const Assignment& exam,
                                     const std::string& section) {
  require_timed(exam);
  Database& database = caller.database();
  std::vector<Member> members;
  if (capabilities(caller, exam.ref()).see_work) {
    members = members_in(caller, exam.course.id, section);
  } else if (auto own = load_member(database, exam.course.id, person_of(caller.actor))) {
    members.push_back(std::move(*own));
  }
  const auto accommodations = load_accommodations(database, exam.course.id);
  std::vector<Candidate> all;
  for (Member& member : members) {
    if (member.role != CourseRole::student) continue;
    all.push_back(candidate_of(exam.event, std::move(member), accommodations, caller.arrived_at));
  }
  return all;
}

Duration time_on_starting(const Assignment& exam, const Candidate& candidate, Timestamp now) {
  Event started = exam.event;
  started.sittings[candidate.student.id] = {now, std::nullopt, candidate.sitting.time_factor};
  return end_of_sitting(started, candidate.student.id).value_or(now) - now;
}

void require_exam_address(const Caller& caller, const Assignment& exam) {
  const std::vector<std::string>& ranges = exam.event.policy.addresses;
  const auto holds = [&](const std::string& range) {
    return is_in_range(caller.actor.address, range);
  };
  if (ranges.empty() || std::ranges::any_of(ranges, holds)) return;
  throw Forbidden(
      "this exam can be sat only from certain computers, and this one, at {}, is not among them; "
      "tell the staff",
      harmless_line(caller.actor.address));
}

Candidate start_exam(const Caller& caller, EventId id, PersonId student) {
  return edit_sitting(
      caller, id, student, right_to_sit(caller, student),
      [&](const Assignment& exam, const Candidate& one, std::optional<Sitting>& sitting) {
        if (one.state == Candidate::State::sitting) return "";
        if (one.ends) throw InputError("{} has sat {} already", one.student.user, exam.path());
        if (!can_start(exam.event, student, caller.arrived_at)) {
          throw InputError("{} is not open to {} now, so it cannot be started", exam.path(),
                           one.student.user);
        }
        if (running_exam(as_user(caller, student)))
          throw InputError("{} is sitting another exam", one.student.user);
        if (student == person_of(caller.actor)) require_exam_address(caller, exam);
        sitting = {caller.arrived_at, std::nullopt, one.sitting.time_factor};
        return "started";
      });
}

Candidate finish_exam(const Caller& caller, EventId id, PersonId student) {
  return edit_sitting(
      caller, id, student, right_to_sit(caller, student),
      [&](const Assignment& exam, const Candidate& one, std::optional<Sitting>& sitting) {
        require_started(exam, one);
        if (one.state != Candidate::State::sitting) return "";
        sitting.emplace(one.sitting).finished = caller.arrived_at;
        return "ended";
      });
}

Candidate set_extra_time(const Caller& caller, EventId id, PersonId student, Duration extra) {
  if (extra < Duration() || extra > most_extra_time)
    throw InputError("the extra time must be from 0 to 24h");
  const auto edit = [&](const Assignment& exam, const Candidate& one,
                        std::optional<Sitting>& sitting) {
    require_started(exam, one);
    sitting = {one.sitting.started, std::nullopt, one.sitting.time_factor, extra};
    return fmt::format("set the extra time to {} for",
                       format_span(std::chrono::floor<ContestTime>(extra)));
  };
  Candidate after;
  const EventRef event = find_assignment(caller, id, &EventCapabilities::change).ref();
  previewed(caller, {.events = {event}, .people = {student}},
            [&] { after = edit_sitting(caller, id, student, &EventCapabilities::change, edit); });
  return after;
}

Candidate reset_sitting(const Caller& caller, EventId id, PersonId student) {
  const auto edit = [](const Assignment&, const Candidate& one, std::optional<Sitting>& sitting) {
    sitting.reset();
    return one.ends ? "took back" : "";
  };
  Candidate after;
  const EventRef event = find_assignment(caller, id, &EventCapabilities::change).ref();
  previewed(caller, {.events = {event}, .people = {student}},
            [&] { after = edit_sitting(caller, id, student, &EventCapabilities::change, edit); });
  return after;
}

void accommodate(const Caller& caller, CourseId course, PersonId student, double factor) {
  const Course found = course_for(caller, course, &EventCapabilities::change);
  Database& database = caller.database();
  atomically(caller, [&] {
    const Member member = member_of(caller, course, student);
    if (member.role != CourseRole::student)
      throw InputError("{} is not a student of {}", member.user, found.name);
    save_accommodation(database, course, student, factor);
    const auto exam = running_exam(as_user(caller, student));
    if (exam && exam->assignment.course.id == course) {
      Sitting sitting = exam->assignment.event.sittings.at(student);
      sitting.time_factor = std::max(sitting.time_factor, factor);
      save_sitting(database, exam->assignment.id, student, sitting);
    }
    audit(caller, "course.accommodate",
          fmt::format("gave {} {} times the usual time in the exams of {}", member.user, factor,
                      found.name));
  });
}

}  // namespace grader::app
