#include "app/courses/courses.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "actions/subjects.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/gradebook.hpp"
#include "base/text.hpp"
#include "contest/sections.hpp"
#include "report/coursework.hpp"
#include "report/style.hpp"
#include "web/courses/sections.hpp"
#include "web/courses/views.hpp"
#include "web/pages/forms.hpp"
#include "web/pages/paging.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Response show_courses(const Call& call, Json view) {
  for (const auto& [course, role] : app::visible_courses(call.caller())) {
    Json& item = view["courses"].emplace_back(course_json(course));
    item["url"] = actions::course_url(course);
    item["role"] = call.is_admin() ? "" : name_of(role);
  }
  return page(call, "courses", "Courses", std::move(view));
}

Json categories_view(const Call& call, const Course& course, const Json& view) {
  const bool was_sent = call.request().path().ends_with("/categories") && view.contains("typed");
  const std::string sent = was_sent ? view["typed"].value("name", "") : "";
  Json shown{{"open", was_sent || !course.rules.categories.empty()}, {"all", Json::array()}};
  const auto form_of = [&](const std::string& name, bool is_sent) {
    Json form = form_view(view, is_sent, actions::category_values(course, name));
    if (!is_sent) form["name"] = name;
    return form;
  };
  const Category* edited = course.rules.find_category(trimmed(sent));
  for (const Category& category : course.rules.categories)
    shown["all"].push_back(form_of(category.name, &category == edited));
  shown["new"] = form_of("", was_sent && edited == nullptr);
  return shown;
}

Response show_course(const Call& call, Json view) {
  const Membership membership = app::find_course(call.caller(), call.parts[0]);
  view["details_withheld"] = app::withholds_details(call.caller(), membership.course.id);
  if (!app::capabilities(membership).see_work) {
    const Gradebook book = app::gradebook(call.caller(), membership.course.id);
    view["coursework"] = coursework_view(call, book, book.lines.at(0));
    view["total"] = format_points(book.lines.at(0).total, book.lines.at(0).max_total);
    view["standing"] = standing_view(book, book.lines.at(0));
  } else {
    for (const Assignment& assignment : app::visible_assignments(call.caller(), membership)) {
      view["assignments"].push_back(assignment_view(call, assignment));
    }
    view["categories"] = categories_view(call, membership.course, view);
    view["ends_term"] = call.request().path().ends_with("/copy");
    view["was_sent"] = call.request().path().ends_with("/settings");
    view["settings"] = form_view(view, view["was_sent"], actions::course_values(membership.course));
  }
  return course_page(call, "course", "", std::move(view));
}

Response show_people(const Call& call, Json view) {
  std::vector<Member> members = app::members_of(call.caller(), course_in_path(call).id);
  const SectionFilter sections(call, course_in_path(call).id);
  view["sections"] = sections.view();
  view["any_section"] = !section_names(members).empty();
  view["sets_sections"] = call.request().path().ends_with("/sections");
  std::erase_if(members, [&](const Member& member) { return !sections.takes(member); });
  std::ranges::stable_sort(members, std::greater(), &Member::role);
  const std::string path = actions::course_url(course_in_path(call)) + "/people";
  view["count"] =
      counted(std::ranges::count(members, CourseRole::student, &Member::role), "student");
  view["pager"] = Pager{path, call.request().query(), 200}.keep_page(members);
  const std::string role = view.contains("typed") ? view["typed"].value("role", "") : "";
  view["chosen"] = {{"assistant", role == "assistant"}, {"teacher", role == "teacher"}};
  for (const Member& member : members) {
    Json& item = view["members"].emplace_back(member_json(member));
    item["section"] = join(member.sections, ", ");
    item["disabled"] = member.disabled;
    item["id"] = member.id;
    item["me"] = member.id == call.person();
  }
  return course_page(call, "course_people", "People", std::move(view));
}

}  // namespace

Routes course_routes() {
  return {{"GET", "/courses", Audience::user, get_page<show_courses>},
          {"GET", "/courses/{}", Audience::user, get_page<show_course>},
          {"GET", "/courses/{}/people", Audience::user, get_page<show_people>},
          form_route("/courses", "addCourse", show_courses),
          form_route("/courses/{course}/settings", "changeCourse", show_course),
          form_route("/courses/{course}/categories", "setCategory", show_course),
          form_route("/courses/{course}/sections", "setSections", show_people),
          form_route("/courses/{course}/archive", "archiveCourse", show_course),
          form_route("/courses/{course}/copy", "copyCourse", show_course),
          form_route("/courses/{course}/introduce", "introduceMember", show_course),
          form_route("/courses/{course}/people", "setMember", show_people)};
}

}  // namespace grader::web
