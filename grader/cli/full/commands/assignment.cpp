#include <memory>
#include <string>

#include "actions/exams.hpp"
#include "actions/partners.hpp"
#include "actions/subjects.hpp"
#include "app/caller.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "cli/command.hpp"
#include "cli/full/subcommands.hpp"
#include "cli/output.hpp"
#include "contest/course.hpp"

namespace grader {
namespace {

void assignment_list(Context& context, const std::string& course) {
  const app::Caller caller = context.caller();
  const auto assignments = app::visible_assignments(caller, app::find_course(caller, course));
  for (const Assignment& assignment : assignments) {
    if (context.json()) print_json(actions::assignment_json(assignment));
  }
  const auto [columns, rows] = actions::assignments_table(assignments);
  print_table(context, columns, rows, "No assignments yet; `grader assignment add` makes one.");
}

struct AssignmentListing {
  std::string path;
  std::string section;
};

void assignment_teams(Context& context, const AssignmentListing& options) {
  const app::Caller caller = context.caller();
  const auto json = actions::assignment_teams_json(
      app::teams_in(caller, app::find_assignment(caller, options.path), options.section));
  if (context.json()) print_json(json);
  std::vector<TableRow> rows;
  for (const auto& team : json["teams"])
    rows.push_back({join(team.get<std::vector<std::string>>(), ", ")});
  print_table(context, {{"Team"}}, rows, "No teams yet; `grader assignment team` makes one.");
}

void assignment_sittings(Context& context, const AssignmentListing& options) {
  const app::Caller caller = context.caller();
  const Assignment exam = app::find_assignment(caller, options.path);
  const auto local = [&](std::optional<Timestamp> time) {
    return time ? format_local(*time, exam.course.calendar.zone) : "";
  };
  std::vector<TableRow> rows;
  for (const app::Candidate& one : app::candidates_in(caller, exam, options.section)) {
    const auto json = actions::candidate_json(one);
    if (context.json()) print_json(json);
    rows.push_back({one.student.user, replaced(json["state"].get<std::string>(), "_", " "),
                    actions::span_text(one.time), local(one.sitting.started), local(one.ends)});
  }
  print_table(context, {{"Student"}, {"State"}, {"Time"}, {"Started"}, {"Ends"}}, rows,
              "The course has no students yet.");
}

}  // namespace

Command assignment_command() {
  const auto course = std::make_shared<std::string>();
  const auto listing = std::make_shared<AssignmentListing>();
  const std::vector<Parameter> of_listing{
      {"ASSIGNMENT", &listing->path, "COURSE/NAME", "", true},
      {"--section", &listing->section, "Only this section's", "S"}};
  return {
      .name = "assignment",
      .summary = "Make and mark a course's assignments and exams",
      .examples = R"(
grader assignment add cs101/week1 PROBLEM --due 2027-03-01T23:59
grader assignment set cs101/week1 --late-penalty 10 --tries none
grader assignment extend cs101/week1 ada --due 2027-03-04T23:59
grader assignment add cs101/exam PROBLEM=50 --duration 90m
grader assignment extend cs101/week1 --section Tuesday --due 2027-03-02T23:59
grader assignment list cs101
grader assignment remove cs101/week1
grader assignment points cs101/week1 ada PROBLEM 8 --reason "Right idea."
grader assignment mark cs101/week1 ada Style 4
grader assignment marks cs101/week1
grader assignment rename-item cs101/week1 Style Clarity
grader assignment release cs101/week1
grader assignment place cs101/week1
grader assignment place cs101/week1 3 --user ada
grader assignment team cs101/project ada bob
grader assignment teams cs101/project
grader assignment sittings cs101/exam
grader assignment start cs101/exam ada
grader assignment time cs101/exam ada --extra 15m
grader assignment finish cs101/exam ada
grader assignment reset cs101/exam ada)",
      .subcommands = with_actions(
          "assignment",
          {subcommand(course, "list", "List a course's assignments",
                      {{"COURSE", course.get(), "Its name", "", true}}, assignment_list),
           subcommand(listing, "teams", "List an assignment's teams", of_listing, assignment_teams),
           subcommand(listing, "sittings",
                      "List who has started a timed exam, and when their time ends", of_listing,
                      assignment_sittings),
           place_subcommand(), marks_subcommand()})};
}

}  // namespace grader
