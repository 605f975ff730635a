// What a teacher's home page says of their courses.

#include <algorithm>
#include <string>
#include <utility>

#include "actions/marking.hpp"
#include "actions/subjects.hpp"
#include "app/problems/versions/history.hpp"
#include "app/teaching/overview.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "web/courses/marking.hpp"
#include "web/courses/sections.hpp"
#include "web/courses/views.hpp"

namespace grader::web {
namespace {

/// The most assignments to list that are not yet due and need nothing.
constexpr int most_coming_assignments = 5;

Json need_view(const char* tone, const std::string& text, const std::string& url) {
  return {{"tone", tone}, {"text", text}, {"link", url}};
}

Json needs_view(const app::AssignmentNeeds& needs, bool may_change) {
  const Assignment& assignment = needs.assignment;
  const std::string url = actions::assignment_url(assignment);
  Json all = Json::array();
  for (const std::string& problem : needs.unreadable)
    all.push_back(
        need_view("bad", problem + " cannot be read", may_change ? url + "/settings" : url));
  if (needs.judge_errors > 0) {
    all.push_back(need_view("bad", counted(needs.judge_errors, "judge error"),
                            "/submissions?verdict=JE&to=" + url_encoded(assignment.path())));
  }
  if (needs.to_place > 0)
    all.push_back(need_view("tle", fmt::format("{} to place", needs.to_place), url + "/download"));
  if (needs.to_mark > 0) {
    all.push_back(need_view("tle", fmt::format("{} to mark", needs.to_mark),
                            actions::marking_url(assignment)));
  }
  if (needs.to_answer > 0) {
    all.push_back(need_view("tle", counted(needs.to_answer, "request") + " to answer",
                            actions::course_url(assignment.course) + "/regrades"));
  }
  if (needs.to_release && may_change)
    all.push_back(need_view("tle", "Marks to release", url + "#release"));
  return all;
}

Json taught_course_view(const Call& call, const app::TaughtCourse& taught) {
  const Course& course = taught.membership.course;
  const bool may_change = app::capabilities(taught.membership).change;
  Json view{{"title", course.title},
            {"url", actions::course_url(course)},
            {"students", counted(taught.students, "student")},
            {"may_change", may_change},
            {"is_empty", taught.assignments.empty()}};
  if (taught.stuck_grades > 0) view["stuck"] = counted(taught.stuck_grades, "grade");
  int coming = 0;
  for (const app::AssignmentNeeds& needs : taught.assignments) {
    Json item = assignment_view(call, needs.assignment);
    item["needs"] = needs_view(needs, may_change);
    if (item["needs"].empty() && (item["closed"] || ++coming > most_coming_assignments)) continue;
    if (!item["closed"] && !item["opens_later"])
      item["handed_in"] = fmt::format("{} of {} handed in", needs.handed_in, taught.students);
    view["assignments"].push_back(std::move(item));
  }
  if (view.contains("assignments")) {
    std::ranges::stable_sort(view["assignments"].get_ref<Json::array_t&>(), {},
                             [](const Json& item) { return item["needs"].empty(); });
  }
  return view;
}

}  // namespace

Json teaching_view(const Call& call) {
  const auto among = [&](CourseId course) {
    return app::Among{SectionFilter(call, course).people()};
  };
  Json view;
  for (const app::TaughtCourse& course : app::taught_courses(call.caller(), among))
    view["taught"].push_back(taught_course_view(call, course));
  if (view.is_null()) return view;
  for (const auto& [id, cause] : app::failing_problems(call.caller()))
    view["failing"].push_back({{"id", id}, {"cause", cause}});
  return view;
}

}  // namespace grader::web
