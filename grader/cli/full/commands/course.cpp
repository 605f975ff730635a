#include <memory>

#include "app/courses/courses.hpp"
#include "app/courses/sections.hpp"
#include "base/text.hpp"
#include "cli/full/class_list.hpp"
#include "cli/full/subcommands.hpp"
#include "cli/output.hpp"
#include "contest/sections.hpp"
#include "report/coursework.hpp"
#include "report/table.hpp"

namespace grader {
namespace {

void course_list(Context& context, const std::string& /*course*/) {
  std::vector<TableRow> rows;
  for (const auto& [course, role] : app::visible_courses(context.caller())) {
    if (context.json()) print_json(course_json(course));
    rows.push_back(
        {course.name, course.title, course.calendar.zone, course.archived ? "archived" : ""});
  }
  print_table(context, {{"Course"}, {"Title"}, {"Time zone"}, {""}}, rows,
              "No courses yet; `grader course add NAME` makes one.");
}

struct MembersOptions {
  std::string course;
  std::string section;
};

void course_members(Context& context, const MembersOptions& options) {
  const CourseId course = app::find_course(context.caller(), options.course).course.id;
  const std::vector<Member> members = app::members_in(context.caller(), course, options.section);
  std::vector<Column> columns{{"Name"}, {"User"}, {"Role"}, {"LMS id"}, {"E-mail"}};
  const bool with_sections = !section_names(members).empty();
  if (with_sections) columns.push_back({"Sections"});
  std::vector<TableRow> rows;
  for (const Member& member : members) {
    if (context.json()) print_json(member_json(member));
    rows.push_back({member.name(), member.user, std::string(name_of(member.role)),
                    member.external_id, member.email});
    if (with_sections) rows.back().push_back(join(member.sections, ", "));
  }
  print_table(context, columns, rows, "Nobody is enrolled yet.");
}

}  // namespace

Command course_command() {
  const auto course = std::make_shared<std::string>();
  const auto members = std::make_shared<MembersOptions>();
  return {.name = "course",
          .summary = "Make courses, and say who is in them",
          .examples = R"(
grader course add cs101 --title "Programming 1" --teacher tess
grader course enroll cs101 class.csv > passwords.csv
grader course join cs101 tom --role assistant
grader course list
grader course members cs101
grader course remove cs101 ada
grader course set cs101 --late-days 3
grader course category cs101 homework --weight 40 --drop 1
grader course section cs101 ada Tuesday
grader course accommodate cs101 ada --time 1.5
grader course introduce cs101 ada
grader course copy cs101 cs101-spring --shift 26w
grader course archive cs101)",
          .subcommands = with_actions(
              "course",
              {enroll_subcommand(), subcommand(course, "list", "List the courses", {}, course_list),
               subcommand(members, "members", "List a course's students and staff",
                          {{"COURSE", &members->course, "Its name", "", true},
                           {"--section", &members->section, "Only this section's", "S"}},
                          course_members)})};
}

}  // namespace grader
