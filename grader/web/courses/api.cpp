#include "actions/subjects.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/gradebook.hpp"
#include "app/courses/sections.hpp"
#include "base/text.hpp"
#include "report/coursework.hpp"
#include "web/api/json_body.hpp"
#include "web/courses/views.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Response get_courses(Call& call) {
  Json items;
  for (const auto& [course, role] : app::visible_courses(call.caller())) {
    items.push_back(course_json(course));
    items.back()["role"] = name_of(role);
  }
  return items_response(std::move(items));
}

Response get_members(Call& call) {
  Json items;
  for (const Member& member :
       app::members_in(call.caller(), course_in_path(call).id, call.query["section"])) {
    items.push_back(member_json(member));
  }
  return items_response(std::move(items));
}

Response get_assignments(Call& call) {
  const app::Caller caller = call.caller();
  Json items;
  for (const Assignment& assignment :
       app::visible_assignments(caller, app::find_course(caller, call.parts[0]))) {
    items.push_back(actions::assignment_json(assignment));
  }
  return items_response(std::move(items));
}

Response get_assignment(Call& call) {
  return json_response(
      actions::assignment_json(app::find_assignment(call.caller(), call.assignment_path())));
}

Response get_grades(Call& call) {
  Gradebook book = app::find_gradebook(call.caller(), join(call.parts, "/"));
  app::keep_section(call.caller(), book, call.query["section"]);
  Json items;
  for (const GradeLine& line : book.lines) items.push_back(grade_line_json(book, line));
  return items_response(std::move(items));
}

Response get_cost(Call& call) {
  return json_response(actions::cost_json(call.caller(), call.assignment_path(), call.query["user"],
                                          call.query["problem"]));
}

}  // namespace

Routes course_api_routes() {
  return {{"GET", "/api/v1/courses", Audience::user, get_courses},
          {"GET", "/api/v1/courses/{}/members", Audience::user, get_members},
          {"GET", "/api/v1/courses/{}/grades", Audience::user, get_grades},
          {"GET", "/api/v1/courses/{}/assignments", Audience::user, get_assignments},
          {"GET", "/api/v1/courses/{}/assignments/{}", Audience::user, get_assignment},
          {"GET", "/api/v1/courses/{}/assignments/{}/cost", Audience::user, get_cost},
          {"GET", "/api/v1/courses/{}/assignments/{}/grades", Audience::user, get_grades}};
}

}  // namespace grader::web
