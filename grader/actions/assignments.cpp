#include "app/courses/assignments.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "actions/arguments.hpp"
#include "actions/clashes.hpp"
#include "actions/exams.hpp"
#include "actions/settings.hpp"
#include "actions/subjects.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/marking.hpp"
#include "app/events.hpp"
#include "app/typed.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "model/json.hpp"
#include "report/json_values.hpp"
#include "report/people.hpp"
#include "report/style.hpp"

namespace grader::actions {
namespace {

std::string local_or(const Assignment& assignment, const std::optional<Timestamp>& time,
                     const char* otherwise) {
  return time ? format_local(*time, assignment.course.calendar.zone) : otherwise;
}

std::string more_rules(const Assignment& assignment) {
  const Event& event = assignment.event;
  std::vector<std::string> parts;
  if (!event.policy.category.empty()) parts.push_back(event.policy.category);
  if (event.policy.counts == Counts::last) parts.emplace_back("the last counts");
  if (event.policy.duration) parts.push_back("lasts " + span_text(*event.policy.duration));
  if (!event.policy.addresses.empty())
    parts.push_back("from " + preview(join(event.policy.addresses, " "), 60));
  if (event.policy.team_size > 1)
    parts.push_back(fmt::format("teams of {}", event.policy.team_size));
  if (!event.policy.rubric.empty()) parts.emplace_back("rubric");
  if (event.window.closes)
    parts.push_back("closes " + local_or(assignment, event.window.closes, ""));
  for (const auto& [section, times] : event.section_times)
    parts.push_back(fmt::format("{} due {}", section, local_or(assignment, times.due, "as usual")));
  return join(parts, ", ");
}

Result assignment_result(const Assignment& assignment, const char* news) {
  return {assignment_json(assignment),
          news,
          assignment_url(assignment),
          {assignments_table({assignment})}};
}

/// A command gives COURSE/NAME, and a request has the course in its address.
Argument<std::pair<CourseId, std::string>> new_assignment() {
  const auto course = course_argument(&app::EventCapabilities::change);
  return {{{"{assignment}", "ASSIGNMENT", "COURSE/NAME", {}, true},
           {"name", "", "Such as week1", {}, true}},
          [course](const Caller& caller, const Values& values) {
            const auto path = values.find("{assignment}");
            const auto names =
                path ? app::split_path(*path) : std::pair(values["{course}"], values["name"]);
            return std::pair(course.read(caller, {{{"{course}", names.first}}}).id, names.second);
          },
          course.audience};
}

Result place(const Caller& caller, const Assignment& assignment, std::int64_t id,
             const std::string& user, std::vector<std::string> group, const std::string& problem,
             const std::string& at, bool drop, bool undo) {
  if (drop && undo) throw InputError("work is either dropped, or its placing is undone");
  app::Placing placing{.problem = problem};
  if (!at.empty())
    placing.at = app::typed_time(caller, at, "the time", assignment.course.calendar.zone);
  if (!user.empty()) group.insert(group.begin(), user);
  for (const std::string& name : drop || undo ? std::vector<std::string>() : group)
    placing.people.push_back(app::member_named(caller, assignment.course.id, name).id);
  std::vector<SubmissionId> ids;
  if (drop) app::drop_work(caller, assignment.id, id);
  if (undo) app::undo_placing(caller, assignment.id, id);
  if (!drop && !undo) ids = app::place_work(caller, assignment.id, id, placing);
  Json value = download_state_json(app::download_state(caller, assignment.id));
  value["placed"] = ids;
  const char* news = drop   ? "That work is dropped, and will not be graded."
                     : undo ? "That is undone."
                            : "That work is placed.";
  return {std::move(value), news, assignment_url(assignment) + "/download"};
}

}  // namespace

std::string with_id(const Member& student) {
  return student.external_id.empty() ? student.user
                                     : fmt::format("{} ({})", student.user, student.external_id);
}

Json assignment_json(const Assignment& assignment) {
  Json json{{"assignment", assignment.path()}, {"released", assignment.released}};
  for (const auto& setting : assignment_settings())
    json[setting.field.key] = setting.get(assignment);
  json["problems"].clear();
  for (const EventProblem& problem : assignment.event.problems) {
    json["problems"].push_back({{"id", problem.id}, {"points", json_number(problem.points)}});
  }
  return json;
}

Values placing_values(const lms::StoredWork& work) {
  return {{{"user", work.user}, {"problem", work.problem()}}};
}

Json work_with_files_json(const lms::StoredWork& work) {
  Json json = stored_work_json(work);
  json["files"] = Json::array();
  for (const SourceFile& file : work.work.program.files) {
    json["files"].push_back(
        {{"name", harmless_line(file.name)}, {"text", harmless(text_or_bytes(file.bytes))}});
  }
  return json;
}

Json download_state_json(const app::DownloadState& state) {
  Json json = download_json(state.latest.value_or(lms::DownloadReport{}), state.unplaced);
  json["other_work"] = Json::array();
  for (const lms::StoredWork& item : state.others)
    json["other_work"].push_back(stored_work_json(item));
  json["waiting"] =
      std::ssize(state.reports) - std::ranges::count(state.reports, Status::done, &Report::status);
  return json;
}

Table assignments_table(const std::vector<Assignment>& assignments) {
  Table table{
      {{"Assignment"}, {"Problems"}, {"Points", Align::right}, {"Opens"}, {"Due"}, {"Late work"}}};
  const auto has_rules = [](const Assignment& one) { return !more_rules(one).empty(); };
  const bool with_rules = std::ranges::any_of(assignments, has_rules);
  if (with_rules) table.columns.push_back({"Rules"});
  for (const Assignment& assignment : assignments) {
    const Event& event = assignment.event;
    table.rows.push_back({assignment.path(), join(app::ids_of(event.problems), " "),
                          format_points(assignment.max_points()),
                          local_or(assignment, event.window.opens, "at once"),
                          local_or(assignment, event.window.due, "never"),
                          !event.window.due ? ""
                          : event.policy.late_penalty
                              ? fmt::format("-{}% a day", *event.policy.late_penalty)
                              : "earns nothing"});
    if (with_rules) table.rows.back().push_back(more_rules(assignment));
  }
  return table;
}

Values assignment_values(const Assignment& assignment) {
  const std::string& zone = assignment.course.calendar.zone;
  Values values = values_of(assignment_settings(), assignment);
  values.by_key["opens"] = time_value(assignment.event.window.opens, zone);
  values.by_key["due"] = time_value(assignment.event.window.due, zone);
  values.by_key["from"] = join(assignment.event.policy.addresses, " ");
  values.by_key["closes"] = time_value(assignment.event.window.closes, zone);
  values.by_key[zone_key] = zone;
  return values;
}

Values points_values(const Assignment& assignment, PersonId student, const std::string& problem) {
  const auto given = assignment.event.adjustments.find({student, problem});
  if (given == assignment.event.adjustments.end()) return {{{"points", ""}, {"reason", ""}}};
  return {{{"points", fmt::format("{}", given->second.points)}, {"reason", given->second.reason}}};
}

Actions assignment_actions() {
  using May = app::EventCapabilities;
  const std::string route = "/courses/{course}/assignments/{assignment}";
  const auto to_change = assignment_argument(&May::change);
  const auto to_mark = assignment_argument(&May::mark);
  const auto work = number_in_path("", "");
  const auto student = member({"user", "USER", "A student of the course"});
  return {
      declare(
          {.name = "addAssignment",
           .command = "assignment add",
           .route = "/courses/{course}/assignments",
           .summary = "Make an assignment",
           .answer = "Assignment",
           .present =
               [](const Caller& caller, const Values& values) {
                 const Course course = course_argument(&May::change).read(caller, values);
                 return Values{{{zone_key, course.calendar.zone}}};
               }},
          [](const Caller& caller, const std::pair<CourseId, std::string>& place,
             const app::AssignmentEdit& edit) {
            return assignment_result(app::add_assignment(caller, place.first, place.second, edit),
                                     "The assignment is made.");
          },
          new_assignment(), edit_of(assignment_settings(), true)),
      declare(
          {.name = "changeAssignment",
           .command = "assignment set",
           .route = route,
           .summary = "Change an assignment; `none` clears a setting",
           .answer = "Assignment",
           .previews = true,
           .present =
               [=](const Caller& caller, const Values& values) {
                 return assignment_values(to_change.read(caller, values));
               }},
          [](const Caller& caller, const Assignment& assignment, const app::AssignmentEdit& edit) {
            return assignment_result(app::change_assignment(caller, assignment.id, edit), "Saved.");
          },
          to_change, edit_of(assignment_settings(), false)),
      declare(
          {"removeAssignment", "assignment remove", route + "/remove",
           "Remove an assignment that holds no work", "Assignment"},
          [](const Caller& caller, const Assignment& assignment) {
            return Result{assignment_json(app::remove_assignment(caller, assignment.id)),
                          assignment.path() + " is removed.", course_url(assignment.course)};
          },
          to_change),
      declare(
          {.name = "givePoints",
           .command = "assignment points",
           .route = route + "/points",
           .summary = "Give a student points by hand for a problem",
           .answer = "PointsByHand",
           .previews = true,
           .present =
               [=](const Caller& caller, const Values& values) {
                 const Assignment assignment = to_mark.read(caller, values);
                 return points_values(assignment, student.read(caller, values).id,
                                      values["problem"]);
               }},
          [](const Caller& caller, const Assignment& assignment, const Member& who,
             const std::string& problem, std::optional<double> worth, const std::string& reason,
             bool alone) {
            const auto given =
                app::give_points(caller, assignment.id, who.id, problem, worth, reason, alone);
            const bool with_team = !alone && assignment.event.teams.contains(who.id);
            return Result{
                {{"assignment", assignment.path()},
                 {"user", who.user},
                 {"problem", problem},
                 {"points", given ? json_number(given->points) : Json()},
                 {"reason", nullable_text(given ? given->reason : "")}},
                fmt::format("For {}, {} has {}.", problem,
                            (with_team ? "the team of " : "") + with_id(who),
                            given ? format_points(given->points) + " points" : "what they earned"),
                student_url(assignment, who.id)};
          },
          to_mark, student, text({"problem", "PROBLEM", "One of the assignment's", {}, true}),
          points({"points", "POINTS", "A number, or none", {}, true}),
          text({"reason", "--reason TEXT", "The student will read it"}),
          flag({"alone", "--alone", "Not for their team as well"})),
      declare(
          {"releaseMarks", "assignment release", route + "/release",
           "Show students their comments and points by hand", "Assignment"},
          [](const Caller& caller, const Assignment& assignment, bool released) {
            return Result{assignment_json(app::release_marks(caller, assignment.id, released)),
                          fmt::format("Students {} their comments and points by hand in {}.",
                                      released ? "now see" : "no longer see", assignment.path()),
                          assignment_url(assignment)};
          },
          to_change, flag({"released", "--undo", "Hide them again", Type::negated_flag})),
      declare(
          {"rejudgeAssignment", "", route + "/rejudge", "Grade an assignment's submissions again",
           "Queued"},
          [](const Caller& caller, const Assignment& assignment) {
            return rejudge(caller, {.to = assignment.ref()}, assignment_url(assignment));
          },
          to_change),
      declare({.name = "placeWork",
               .route = route + "/unplaced/{id}",
               .summary = "Place, move or drop work from a download, or undo that",
               .answer = "Download",
               .previews = true,
               .present =
                   [=](const Caller& caller, const Values& values) {
                     return placing_values(app::find_work(caller, to_mark.read(caller, values).id,
                                                          work.read(caller, values)));
                   }},
              place, to_mark, work, text({"user", "", "The student whose it is"}),
              lines({"group", "", "The other members of their group"}),
              text({"problem", "", "The problem that it is for"}),
              text({"at", "", "When it was handed in"}), flag({"drop", "", "Do not grade it"}),
              flag({"undo", "", "Take back its placing, or its drop"})),
  };
}

}  // namespace grader::actions
