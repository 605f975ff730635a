#include "web/courses/views.hpp"

#include <map>

#include "actions/exams.hpp"
#include "actions/marking.hpp"
#include "actions/subjects.hpp"
#include "app/campus/delivery.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/gradebook.hpp"
#include "app/problems/problems.hpp"
#include "app/teaching/regrades.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "contest/exam.hpp"
#include "contest/weights.hpp"
#include "report/coursework.hpp"
#include "report/reasons.hpp"
#include "report/style.hpp"
#include "web/courses/marking.hpp"
#include "web/courses/teams_and_exams.hpp"
#include "web/pages/views.hpp"
#include "web/responses.hpp"

namespace grader::web {
namespace {

std::string rules_in_words(const Call& call, const Assignment& assignment, const Window& window) {
  const auto& penalty = assignment.event.policy.late_penalty;
  std::vector<std::string> rules;
  if (const auto& duration = assignment.event.policy.duration)
    rules.push_back(fmt::format("The usual time is {}.", actions::span_text(*duration)));
  if (const int size = assignment.event.policy.team_size; size > 1)
    rules.push_back(fmt::format("Up to {} may work together.", size));
  if (window.due && window.closes == window.due) {
    rules.emplace_back("It takes no late work.");
  } else if (window.due) {
    const char* late = assignment.late_days() > 0 ? "Beyond any late days, late work" : "Late work";
    rules.push_back(penalty ? fmt::format("{} loses {}% for each day begun.", late, *penalty)
                            : fmt::format("{} earns nothing.", late));
  }
  if (assignment.event.policy.counts == Counts::last)
    rules.emplace_back(window.due ? "The last submission by the due time counts."
                                  : "The last submission counts.");
  rules.push_back(policy_in_words(call, assignment.event.policy));
  return std::string(trimmed(join(rules, " ")));
}

Json piece_view(const Call& call, const Assignment& assignment, const Standing& row,
                std::size_t column) {
  const EventProblem& problem = assignment.event.problems[column];
  const BestScore best = row.cells[column].value_or(BestScore{});
  Json view{{"id", problem.id},
            {"title", problem.id},
            {"url", ""},
            {"points", format_points(best.points, problem.points)},
            {"max_points", format_points(problem.points)},
            {"class", row.cells[column] ? points_class(best.points, problem.points) : "skipped"},
            {"reason", reason_for_points(assignment, row, column)},
            {"submission", best.submission != 0 ? Json(best.submission) : Json()}};
  if (const auto shown = app::problem_if_visible(call.caller(), problem.id)) {
    view["title"] = shown->title;
    view["url"] = problem_url(problem.id) + "?to=" + url_encoded(assignment.path());
  }
  return view;
}

Json mark_view(const RubricItem& item, std::optional<double> mark) {
  return {{"title", item.name},
          {"points", mark ? format_points(*mark, item.points) : "–"},
          {"max_points", format_points(item.points)},
          {"class", mark ? points_class(*mark, item.points) : "skipped"},
          {"reason", mark ? "Marked by staff." : "No mark yet."}};
}

}  // namespace

Response course_page(const Call& call, const std::string& name, const std::string& title,
                     Json view) {
  const Membership membership = app::find_course(call.caller(), call.parts.at(0));
  const Course& course = membership.course;
  const app::EventCapabilities may = app::capabilities(membership);
  const std::string url = actions::course_url(course);
  Json& about = view["course"] = course_json(course);
  about["url"] = url;
  about["staff"] = may.see_work;
  about["may_manage"] = may.manage;
  about["may_change"] = may.change;
  about["may_mark"] = may.mark;
  const std::string_view path = call.request().path();
  const bool in_grades = path.ends_with("/grades");
  const bool in_people = path.ends_with("/people") || path.ends_with("/sections");
  about["tabs"] = {{{"label", "Assignments"}, {"url", url}, {"current", !in_grades && !in_people}},
                   {{"label", "Grades"}, {"url", url + "/grades"}, {"current", in_grades}},
                   {{"label", "People"}, {"url", url + "/people"}, {"current", in_people}}};
  const bool in_lms = path.starts_with(url + "/lms");
  if (in_lms) about["tabs"][0]["current"] = false;
  if (in_lms || (may.manage && app::is_linked(call.caller(), course.id))) {
    about["tabs"].push_back(
        {{"label", "Learning platform"}, {"url", url + "/lms"}, {"current", in_lms}});
  }
  if (may.see_work && app::has_regrades(call.caller(), course.id)) {
    const bool in_queue = path.starts_with(url + "/regrades");
    about["tabs"].push_back(
        {{"label", "Regrades"}, {"url", url + "/regrades"}, {"current", in_queue}});
    if (in_queue) about["tabs"][0]["current"] = false;
  }
  return page(call, name, title.empty() ? course.title : title, std::move(view));
}

Json assignment_view(const Call& call, const Assignment& assignment, PersonId person) {
  const Window window = window_for(assignment.event, person);
  Json view = window_view(call, window);
  view["name"] = assignment.name;
  view["path"] = assignment.path();
  view["title"] = assignment.title;
  view["url"] = actions::assignment_url(assignment);
  view["submissions_url"] = "/submissions?to=" + url_encoded(assignment.path());
  view["max_points"] = format_points(assignment.max_points());
  view["extended"] = assignment.event.is_extended(person);
  view["category"] = assignment.event.policy.category;
  view["released"] = assignment.released;
  if (!assignment.event.policy.rubric.empty())
    view["marking_url"] = actions::marking_url(assignment);
  view["has_teams"] = assignment.event.policy.team_size > 1 || !assignment.event.teams.empty();
  view["is_timed"] = assignment.event.policy.duration.has_value();
  view["rules"] = rules_in_words(call, assignment, window);
  return view;
}

Json coursework_view(const Call& call, const Gradebook& book, const GradeLine& line) {
  Json all = Json::array();
  for (std::size_t i = 0; i < book.assignments.size(); ++i) {
    const Standing& row = line.assignments[i];
    Json view = assignment_view(call, book.assignments[i], line.student.id);
    view["points"] = format_points(row.total, row.max_total);
    view["regrades"] = regrades_link_view(call, book.assignments[i], line.student.id);
    view["own_team"] = own_team_view(call, book.assignments[i], line.student.id);
    view["own_sitting"] =
        own_sitting_view(call, book.assignments[i], line.student.id, has_work_or_marks(row));
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (book.assignments[i].event.problems[column].id == sealed_problem) continue;
      view["pieces"].push_back(piece_view(call, book.assignments[i], row, column));
    }
    view["marks"] = Json::array();
    for (std::size_t item = 0; item < row.marks.size(); ++item)
      view["marks"].push_back(
          mark_view(book.assignments[i].event.policy.rubric[item], row.marks[item]));
    view["outcome"] = reason_for_assignment(row);
    view["student_url"] = actions::student_url(book.assignments[i], line.student.id);
    all.push_back(std::move(view));
  }
  // What is still due comes first, the soonest at the top.
  std::ranges::stable_sort(all.get_ref<Json::array_t&>(), {}, [](const Json& view) {
    const bool closed = view["closed"];
    return std::pair<bool, std::string>(closed, closed ? ""
                                                : view["due"].is_null()
                                                    ? "never"
                                                    : view["due"]["instant"].get<std::string>());
  });
  return all;
}

Json standing_view(const Gradebook& book, const GradeLine& line) {
  const auto& [late_days, categories] = book.course.rules;
  if (late_days == 0 && categories.empty()) return {};
  Json view{{"is_weighted", !categories.empty()},
            {"so_far", format_percent(line.percent.so_far)},
            {"in_all", format_percent(line.percent.in_all)},
            {"late_days", reason_for_late_days(book.course, line)}};
  double weights = 0;
  for (const Category& category : categories) weights += category.weight;
  const auto shown = [](std::optional<double> percent) {
    return percent ? format_percent(percent) + '%' : "–";
  };
  for (std::size_t i = 0; i < categories.size(); ++i) {
    view["shares"].push_back(
        {{"name", categories[i].name},
         {"share", format_points(weights > 0 ? 100 * categories[i].weight / weights : 0)},
         {"until_now", shown(line.categories[i].so_far)},
         {"whole", shown(line.categories[i].in_all)},
         {"reason", reason_for_category(categories[i])}});
  }
  return view;
}

Json own_courses_view(const Call& call) {
  Json courses = Json::array();
  for (const auto& [course, role] : app::visible_courses(call.caller())) {
    if (role != CourseRole::student || course.archived) continue;
    const Gradebook book = app::gradebook(call.caller(), course.id);
    courses.push_back({{"title", course.title},
                       {"url", actions::course_url(course)},
                       {"coursework", coursework_view(call, book, book.lines.at(0))}});
  }
  return courses;
}

Course course_in_path(const Call& call, app::EventRight right) {
  const Membership membership = app::find_course(call.caller(), call.parts.at(0));
  app::require(membership, right);
  return membership.course;
}

Assignment assignment_in_path(const Call& call, app::EventRight right) {
  return app::find_assignment(call.caller(), call.assignment_path(), right);
}

}  // namespace grader::web
