#include "app/courses/gradebook.hpp"

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>

#include "actions/subjects.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/downloads/student_reports.hpp"
#include "app/submissions/submissions.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "contest/weights.hpp"
#include "report/coursework.hpp"
#include "report/csv.hpp"
#include "report/reasons.hpp"
#include "report/style.hpp"
#include "report/templates.hpp"
#include "web/courses/sections.hpp"
#include "web/courses/views.hpp"
#include "web/pages/forms.hpp"
#include "web/pages/paging.hpp"
#include "web/pages/views.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

constexpr int students_on_a_page = 200;

// Markup rather than a template's loop: a large class has tens of thousands of cells.

std::string name_cell(const Member& student, const std::string& url) {
  std::string name = escape_html(student.name());
  if (!url.empty()) name = fmt::format(R"(<a href="{}">{}</a>)", url, name);
  if (student.user != student.name()) {
    name += fmt::format(R"( <span class="quiet">{}</span>)", escape_html(student.user));
  }
  return R"(<tr><th scope="row" class="person">)" + name;
}

std::string points_cell(bool any, double points, double most, const std::string& url,
                        const char* sign) {
  if (!any)
    return fmt::format(R"(<td class="cell"><a class="verdict skipped" href="{}">–</a>)", url);
  return fmt::format(R"(<td class="cell"><a class="verdict {}" href="{}">{}{}</a>)",
                     points_class(points, most), url, format_points(points, most), sign);
}

std::string total_cell(const GradeLine& line) {
  return fmt::format(R"(<td class="number"><b>{}</b>)", format_points(line.total, line.max_total));
}

std::string number_cell(const std::string& text) {
  return R"(<td class="number">)" + (text.empty() ? "–" : text);
}

std::string course_row(const Gradebook& book, const GradeLine& line) {
  std::string row =
      name_cell(line.student,
                fmt::format("{}/students/{}", actions::course_url(book.course), line.student.id)) +
      total_cell(line);
  if (!book.course.rules.categories.empty()) {
    row += number_cell(format_percent(line.percent.so_far));
    row += number_cell(format_percent(line.percent.in_all));
  }
  if (book.course.rules.late_days > 0) row += number_cell(std::to_string(line.late_days_left));
  for (std::size_t i = 0; i < book.assignments.size(); ++i) {
    const Standing& standing = line.assignments[i];
    row +=
        points_cell(has_work_or_marks(standing), standing.total, book.assignments[i].max_points(),
                    actions::student_url(book.assignments[i], line.student.id),
                    standing.dropped_so_far ? " dropped" : "");
  }
  return row;
}

std::string assignment_row(const Assignment& assignment, const GradeLine& line) {
  const std::string url = actions::student_url(assignment, line.student.id);
  std::string row = name_cell(line.student, url);
  if (assignment.event.is_extended(line.student.id)) {
    row += R"( <span class="verdict pending">extension</span>)";
  }
  row += total_cell(line);
  const Standing& standing = line.assignments.front();
  if (assignment.late_days() > 0) row += number_cell(std::to_string(standing.late_days));
  for (std::size_t i = 0; i < assignment.event.problems.size(); ++i) {
    const auto& cell = standing.cells[i];
    const BestScore best = cell.value_or(BestScore{});
    row += points_cell(cell.has_value(), best.points, assignment.event.problems[i].points, url,
                       best.points_earned ? " by hand"
                       : best.penalty > 0 ? " late"
                                          : "");
  }
  for (std::size_t i = 0; i < standing.marks.size(); ++i) {
    row += points_cell(standing.marks[i].has_value(), standing.marks[i].value_or(0),
                       assignment.event.policy.rubric[i].points, url, "");
  }
  return row;
}

Gradebook staff_gradebook(const Call& call) {
  constexpr auto right = &app::EventCapabilities::see_work;
  return call.parts.size() == 1 ? app::gradebook(call.caller(), course_in_path(call, right).id)
                                : app::gradebook(call.caller(), assignment_in_path(call, right).id);
}

void keep_lines(const SectionFilter& sections, Gradebook& book) {
  std::erase_if(book.lines, [&](const GradeLine& line) { return !sections.takes(line.student); });
}

/// A file has every section unless its address names one.
Gradebook exported_gradebook(const Call& call) {
  Gradebook book = staff_gradebook(call);
  if (call.query.has("section")) keep_lines(SectionFilter(call, book.course.id), book);
  return book;
}

Json section_times_view(const Call& call, const Assignment& assignment, const std::string& chosen,
                        const Json& view) {
  const auto& all = assignment.event.section_times;
  const bool may_set = !chosen.empty() && app::capabilities(call.caller(), assignment.ref()).change;
  if (all.empty() && !may_set) return {};
  Json shown{{"own", Json::array()}, {"form", nullptr}};
  for (auto [section, times] : all) {
    times.calendar = assignment.course.calendar;
    Json& own = shown["own"].emplace_back(window_view(call, times));
    own["section"] = section;
    own["link"] =
        fmt::format("{}?section={}", actions::assignment_url(assignment), url_encoded(section));
  }
  if (chosen.empty()) return shown;
  shown["form"] = form_view(view, call.request().path().ends_with("/extend"),
                            actions::section_values(assignment, chosen));
  shown["form"]["section"] = chosen;
  return shown;
}

/// Leaves this page's lines in `book`.
void add_table(const Call& call, std::string_view path, const SectionFilter& sections,
               Gradebook& book, Json& view) {
  view["rule_notes"] = rule_notes(book);
  view["sections"] = sections.view();
  keep_lines(sections, book);
  const auto [unfinished, unplaced] = app::unsettled_in(call.caller(), book);
  view["unfinished"] = unsettled_note(unfinished);
  if (unplaced > 0) view["unplaced"] = counted(unplaced, "solution");
  view["outdone"] = outdone_notes(book);
  view["count"] = counted(book.lines.size(), "student");
  view["pager"] = Pager{path, call.request().query(), students_on_a_page}.keep_page(book.lines);
}

Response show_gradebook(Call& call) {
  Gradebook book = staff_gradebook(call);
  Json view;
  add_table(call, call.request().path(), {call, book.course.id}, book, view);
  if (!book.course.rules.categories.empty())
    view["rule_columns"] = Json::array({"% so far", "% in all"});
  if (book.course.rules.late_days > 0) view["rule_columns"].push_back("Late days left");
  for (const Assignment& assignment : book.assignments) {
    view["columns"].push_back({{"title", assignment.title},
                               {"url", actions::assignment_url(assignment)},
                               {"max_points", format_points(assignment.max_points())}});
  }
  std::string rows;
  for (const GradeLine& line : book.lines) rows += course_row(book, line);
  view["rows"] = rows;
  return course_page(call, "course_grades", "Grades", std::move(view));
}

Response show_assignment(const Call& call, Json view) {
  Gradebook book = app::find_gradebook(call.caller(), call.assignment_path());
  const Assignment& assignment = book.assignments.front();
  if (!app::capabilities(call.caller(), assignment.ref()).see_work) {
    view["coursework"] = coursework_view(call, book, book.lines.at(0));
    return course_page(call, "course", assignment.title, std::move(view));
  }
  view["assignment"] = assignment_view(call, assignment);
  std::vector<std::string> timed;
  timed.reserve(assignment.event.section_times.size());
  for (const auto& own : assignment.event.section_times) timed.push_back(own.first);
  const SectionFilter sections(call, book.course.id, timed);
  add_table(call, actions::assignment_url(assignment), sections, book, view);
  view["section_times"] = section_times_view(call, assignment, sections.only(), view);
  if (assignment.late_days() > 0) view["rule_columns"].push_back("Late days");
  for (const EventProblem& problem : assignment.event.problems) {
    view["columns"].push_back({{"title", problem.id},
                               {"url", problem_url(problem.id) + "?to=" + assignment.path()},
                               {"max_points", format_points(problem.points)}});
  }
  for (const auto& [name, points] : assignment.event.policy.rubric)
    view["columns"].push_back(
        {{"title", name}, {"url", ""}, {"max_points", format_points(points)}});
  view["open_rejudges"] = open_rejudges_view(call, assignment.ref());
  std::string rows;
  for (const GradeLine& line : book.lines) rows += assignment_row(assignment, line);
  view["rows"] = rows;
  return course_page(call, "assignment", assignment.title, std::move(view));
}

Response show_student(const Call& call, const GradeLine& line, const Gradebook& book, Json view) {
  const Assignment& assignment = book.assignments.front();
  view["student"] = member_json(line.student);
  Json& work = view["assignment"] = coursework_view(call, book, line).at(0);
  const PersonId student = line.student.id;
  view["student"]["id"] = student;
  const std::string sent_for = view.value("typed", Json::object()).value("problem", "");
  view["extension"] =
      form_view(view, sent_for.empty(), actions::extension_values(assignment, student));
  for (Json& piece : work["pieces"]) {
    const std::string problem = piece["id"];
    piece["by_hand"] =
        form_view(view, sent_for == problem, actions::points_values(assignment, student, problem));
    SubmissionFilter theirs{.problem = problem,
                            .newest_first = true,
                            .limit = 20,
                            .team = assignment.event.participant_of(student).team};
    if (!theirs.team) theirs.author = student;
    for (const Report& report :
         app::find_submissions(call.caller(), theirs, assignment.ref()).reports) {
      piece["rows"].push_back(submission_row_view(report));
    }
  }
  return course_page(call, "assignment_student", line.student.name(), std::move(view));
}

/// The student is in the path, or else in the form that was refused.
Response show_one_student(const Call& call, Json view) {
  const Gradebook book = staff_gradebook(call);
  const std::string wanted =
      call.parts.size() > 2 ? call.parts[2] : view["typed"].value("user_id", "");
  for (const GradeLine& line : book.lines) {
    if (wanted == std::to_string(number_of(line.student.id)))
      return show_student(call, line, book, std::move(view));
  }
  if (view.contains("typed")) return show_assignment(call, std::move(view));
  throw NotFound("the course has no such student");
}

Response show_whole_student(Call& call) {
  const Course course = course_in_path(call, &app::EventCapabilities::see_work);
  const Gradebook book = app::gradebook_of(call.caller(), course.id, PersonId{call.id_in_path(1)});
  const GradeLine& line = book.lines.at(0);
  return course_page(call, "course_student", line.student.name(),
                     {{"student", member_json(line.student)},
                      {"total", format_points(line.total, line.max_total)},
                      {"standing", standing_view(book, line)},
                      {"coursework", coursework_view(call, book, line)}});
}

Response download_gradebook(Call& call) {
  const Gradebook book = exported_gradebook(call);
  return download(join(call.parts, "-") + "-grades.csv", "text/csv; charset=utf-8",
                  csv_download(gradebook_csv(book)));
}

Response download_reports(Call& call) {
  const auto zip = std::make_shared<app::StudentReports>(call.caller(), exported_gradebook(call));
  return call.shared.downloads.start(
      call, download(join(call.parts, "-") + "-reports.zip", "application/zip", ""), zip->pieces(),
      [zip](const app::Caller& caller, std::size_t piece) { return zip->make(caller, piece); });
}

Response show_reports_progress(Call& call) {
  const auto progress = call.shared.downloads.progress_of(call.person());
  return json_response(progress ? Json{{"done", progress->done}, {"total", progress->total}}
                                : Json());
}

}  // namespace

Routes gradebook_routes() {
  constexpr auto pool = &ThreadPools::admin;
  constexpr Audience user = Audience::user;
  const std::string one = "/courses/{course}/assignments/{assignment}";
  return {{"GET", "/courses/{}/grades", user, show_gradebook},
          {"GET", "/courses/{}/grades.csv", user, download_gradebook, pool},
          {"GET", "/courses/{}/students/{}", user, show_whole_student},
          {"GET", "/courses/{}/reports.zip", user, download_reports, pool},
          {"GET", "/reports-progress", user, show_reports_progress},
          {"GET", "/courses/{}/assignments/{}", user, get_page<show_assignment>},
          {"GET", "/courses/{}/assignments/{}/grades.csv", user, download_gradebook, pool},
          {"GET", "/courses/{}/assignments/{}/reports.zip", user, download_reports, pool},
          {"GET", "/courses/{}/assignments/{}/students/{}", user, get_page<show_one_student>},
          form_route(one + "/extend", "extendAssignment", show_one_student),
          form_route(one + "/points", "givePoints", show_one_student),
          form_route(one + "/release", "releaseMarks", show_assignment),
          form_route(one + "/rejudge", "rejudgeAssignment", show_assignment),
          form_route(one + "/remove", "removeAssignment", show_assignment)};
}

}  // namespace grader::web
