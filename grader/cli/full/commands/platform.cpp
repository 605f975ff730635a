#include <algorithm>
#include <memory>

#include "actions/platforms.hpp"
#include "app/campus/platforms.hpp"
#include "app/courses/courses.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/full/subcommands.hpp"
#include "cli/output.hpp"
#include "report/style.hpp"
#include "report/table.hpp"

namespace grader {
namespace {

void platform_list(Context& context, const std::string& /*course*/) {
  std::vector<TableRow> rows;
  for (const Platform& platform : app::registered_platforms(context.caller())) {
    if (context.json()) print_json(actions::platform_json(context.caller(), platform));
    std::vector<std::string> courses;
    for (const CourseLink& link : app::links_of_platform(context.caller(), platform))
      courses.push_back(link.course.name);
    rows.push_back({platform.name, platform.issuer, platform.client_id,
                    join(platform.deployments, " "), join(courses, " "),
                    platform.paused ? "paused" : platform.outage});
  }
  print_table(context,
              {{"Platform"}, {"Issuer"}, {"Client id"}, {"Deployments"}, {"Courses"}, {""}}, rows,
              "No platforms yet; `grader platform invite` gives a URL for one.");
}

void platform_grades(Context& context, const std::string& course) {
  const app::Delivery delivery =
      app::delivery_of(context.caller(), app::find_course(context.caller(), course).course.id);
  if (context.json()) return print_json(actions::delivery_json(delivery));
  std::vector<TableRow> rows;
  for (const app::AssignmentDelivery& part : delivery.assignments) {
    const std::string& name = part.assignment.name;
    const auto arrived = std::ranges::count_if(
        part.grades, [](const app::DeliveredGrade& grade) { return grade.arrived_at.has_value(); });
    rows.push_back({name, "", "",
                    !part.has_column ? "has no column in the platform's gradebook"
                    : !part.withheld.empty()
                        ? "gets no new grades while " + part.withheld
                        : fmt::format("{} of {} arrived", arrived, part.grades.size())});
    for (const app::DeliveredGrade& grade : part.grades) {
      if (grade.arrived_at) continue;
      rows.push_back({name, grade.student.user,
                      grade.points ? format_points(*grade.points, grade.max_points) : "none",
                      grade.reason.empty() ? "waits to be sent" : grade.reason});
    }
  }
  print_table(context, {{"Assignment"}, {"User"}, {"Points", Align::right}, {"State"}}, rows,
              delivery.links.empty() ? "It is linked to no platform." : "It has no assignments.");
  for (const app::LinkState& state : delivery.links) {
    if (state.paused) {
      print_note(fmt::format("{0} is paused; `grader platform set {0} --sync on` resumes it.",
                             state.platform));
    }
    for (const std::string& trouble : {state.outage, state.link.read_error}) {
      if (!trouble.empty())
        print_note(harmless_line(fmt::format("{}: {}", state.platform, trouble)));
    }
  }
  for (const auto& [person, alike] : delivery.doubts) {
    if (!alike) continue;
    print_note(harmless_line(
        fmt::format("{}, whose id in the roster is {}, may be {}; see `grader platform match`",
                    person.full_name, person.subject, alike->user)));
  }
}

}  // namespace

Command platform_command() {
  const auto course = std::make_shared<std::string>();
  return {.name = "platform",
          .summary = "Connect learning platforms, such as Moodle, by LTI 1.3",
          .examples = R"(
grader platform invite
grader platform list
grader platform grades cs101
grader platform sync cs101
grader platform match cs101 SUBJECT ada
grader platform add lms --issuer I --client-id C --deployment D --auth-url U --token-url U --keys-url U
grader platform set lms --sync paused
grader platform link lms CONTEXT-ID cs101
grader platform unlink cs101
grader platform rotate
grader platform remove lms)",
          .subcommands = with_actions(
              "platform",
              {subcommand(course, "list", "List the platforms", {}, platform_list),
               subcommand(course, "grades", "Show which of a course's grades have arrived",
                          {{"COURSE", course.get(), "Its name", "", true}}, platform_grades)})};
}

}  // namespace grader
