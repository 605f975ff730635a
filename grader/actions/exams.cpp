#include "actions/exams.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include "actions/arguments.hpp"
#include "actions/clashes.hpp"
#include "actions/subjects.hpp"
#include "app/permissions.hpp"
#include "app/typed.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "contest/exam.hpp"
#include "model/json.hpp"
#include "report/json_values.hpp"

namespace grader::actions {
namespace {

Result sitting_result(const Caller& caller, const Assignment& exam, const app::Candidate& one) {
  const bool is_own = one.student.id == app::person_of(caller.actor);
  const std::string news =
      !one.ends ? fmt::format("For {}, the clock has not started.", one.student.user)
                : fmt::format("{} {} {}.", is_own ? "Your time" : "The time of " + one.student.user,
                              one.state == app::Candidate::State::sitting ? "ends" : "ended",
                              format_local(*one.ends, exam.course.calendar.zone));
  return {candidate_json(one), news, assignment_url(exam) + (is_own ? "" : "/sittings")};
}

/// The caller, unless a teacher names a student.
Argument<PersonId> sitter() {
  const Field field{"user", "USER", "The student, whom only a teacher may name"};
  return {{field}, [named = member(field)](const Caller& caller, const Values& values) {
            if (id_in(values, "user") || !values["user"].empty())
              return named.read(caller, values).id;
            if (caller.actor.is_operator) throw InputError("name the student");
            return app::person_of(caller.actor);
          }};
}

/// A page from before a reset must not end or wipe the sitting that followed it.
void require_same_sitting(const Caller& caller, const Assignment& exam, PersonId student,
                          const std::optional<std::string>& seen) {
  if (!seen) return;
  for (const app::Candidate& one : app::candidates_in(caller, exam)) {
    if (one.student.id != student) continue;
    require_seen(seen, sitting_key(one),
                 fmt::format("the clock of {} has been reset{}", one.student.user,
                             one.sitting.started ? ", and started again" : ""));
  }
}

Argument<std::optional<double>> time_factor() {
  return {{{"time", "--time FACTOR", "Such as 1.5, or none", Type::number, true}},
          [](const Caller&, const Values& values) -> std::optional<double> {
            const std::string typed = values.required("time");
            if (app::is_none(typed)) return std::nullopt;
            return app::typed_number(typed, "the factor of time", 1, largest_time_factor);
          }};
}

Result accommodate_student(const Caller& caller, const Course& course, const Member& who,
                           std::optional<double> typed, const std::string& exam) {
  const double factor = typed.value_or(1);
  app::accommodate(caller, course.id, who.id, factor);
  return {{{"course", course.name}, {"user", who.user}, {"time", json_number(factor)}},
          fmt::format("In the timed exams of {}, {} has {}the usual time.", course.name, who.user,
                      factor > 1 ? fmt::format("{} times ", factor) : ""),
          course_url(course) + (is_plain_name(exam) ? "/assignments/" + exam + "/sittings" : "")};
}

}  // namespace

std::string span_text(Duration span) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(span);
  if (seconds.count() < 60 || seconds.count() % 60 == 0) return format_span(seconds);
  return fmt::format("{}m{}s", seconds.count() / 60, seconds.count() % 60);
}

Json candidate_json(const app::Candidate& candidate) {
  constexpr std::array states{"not_started", "sitting", "finished"};
  const Sitting& sitting = candidate.sitting;
  return {{"user", candidate.student.user},
          {"state", states.at(static_cast<std::size_t>(candidate.state))},
          {"started", sitting.started ? Json(format_instant(*sitting.started)) : Json()},
          {"ends", candidate.ends ? Json(format_instant(*candidate.ends)) : Json()},
          {"time", span_text(candidate.time)},
          {"factor", json_number(sitting.time_factor)},
          {"extra", span_text(sitting.extra)}};
}

std::string sitting_key(const app::Candidate& candidate) {
  const std::optional<Timestamp>& started = candidate.sitting.started;
  return started ? format_instant(*started) : "";
}

Values extra_time_values(const app::Candidate& candidate) {
  return {{{"extra", span_text(candidate.sitting.extra)}}};
}

Actions exam_actions() {
  using May = app::EventCapabilities;
  const std::string route = "/courses/{course}/assignments/{assignment}/sittings";
  const auto to_change = assignment_argument(&May::change);
  const auto student = member({"user", "USER", "A student of the course"});
  const auto on_own_clock = [&](const char* name, const std::string& verb, const char* summary,
                                auto act) {
    return declare(
        {.name = name,
         .command = "assignment " + verb,
         .route = route + "/" + verb,
         .summary = summary,
         .answer = "Sitting",
         .is_quick = true},
        [act](const Caller& caller, const Assignment& exam, PersonId who,
              const std::optional<std::string>& seen) {
          require_same_sitting(caller, exam, who, seen);
          return sitting_result(caller, exam, act(caller, exam.id, who));
        },
        assignment_argument(&May::hand_in), sitter(), seen_state());
  };
  return {
      on_own_clock("startExam", "start", "Start a student's clock in a timed exam",
                   app::start_exam),
      on_own_clock("finishExam", "finish", "End a student's time in an exam now", app::finish_exam),
      declare(
          {.name = "setExtraTime",
           .command = "assignment time",
           .route = route + "/time",
           .summary = "Give a student who has started an exam more time in it",
           .answer = "Sitting",
           .previews = true,
           .is_quick = true,
           .present =
               [=](const Caller& caller, const Values& values) {
                 const auto all = app::candidates_in(caller, to_change.read(caller, values));
                 const auto own = std::ranges::find(all, student.read(caller, values).id,
                                                    [](auto& one) { return one.student.id; });
                 return own == all.end() ? Values() : extra_time_values(*own);
               }},
          [](const Caller& caller, const Assignment& exam, const Member& who, Duration extra,
             const std::optional<std::string>& seen) {
            require_same_sitting(caller, exam, who.id, seen);
            return sitting_result(caller, exam,
                                  app::set_extra_time(caller, exam.id, who.id, extra));
          },
          to_change, student,
          span({"extra", "--extra SPAN", "In all, such as 10m; it also undoes an early finish"},
               "the extra time"),
          seen_state()),
      declare(
          {.name = "resetSitting",
           .command = "assignment reset",
           .route = route + "/reset",
           .summary = "Let a student start an exam again; their work stays",
           .answer = "Sitting",
           .previews = true,
           .is_quick = true},
          [](const Caller& caller, const Assignment& exam, const Member& who,
             const std::optional<std::string>& seen) {
            require_same_sitting(caller, exam, who.id, seen);
            return sitting_result(caller, exam, app::reset_sitting(caller, exam.id, who.id));
          },
          to_change, student, seen_state()),
      declare({.name = "accommodate",
               .command = "course accommodate",
               .route = "/courses/{course}/accommodate",
               .summary = "Give a student more time in every timed exam",
               .answer = "Accommodation",
               .is_quick = true},
              accommodate_student, course_argument(&May::change), student, time_factor(),
              text({.key = "exam", .in_api = false}))};
}

}  // namespace grader::actions
