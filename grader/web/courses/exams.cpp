#include "actions/exams.hpp"

#include <algorithm>

#include "actions/subjects.hpp"
#include "app/courses/gradebook.hpp"
#include "contest/exam.hpp"
#include "report/view.hpp"
#include "web/api/json_body.hpp"
#include "web/courses/sections.hpp"
#include "web/courses/teams_and_exams.hpp"
#include "web/courses/views.hpp"
#include "web/pages/forms.hpp"
#include "web/pages/paging.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

using SittingState = app::Candidate::State;

Json candidate_view(const Assignment& exam, const app::Candidate& one) {
  const std::string& zone = exam.course.calendar.zone;
  return {{"allowed", actions::span_text(one.time)},
          {"is_sitting", one.state == SittingState::sitting},
          {"has_finished", one.state == SittingState::finished},
          {"start", one.sitting.started ? time_view(*one.sitting.started, zone) : Json()},
          {"end", one.ends ? time_view(*one.ends, zone) : Json()}};
}

Response show_sittings(const Call& call, Json view) {
  const Assignment exam = assignment_in_path(call, &app::EventCapabilities::see_work);
  std::vector<app::Candidate> all = app::candidates_in(call.caller(), exam);
  const SectionFilter sections(call, exam.course.id);
  std::erase_if(all, [&](const app::Candidate& one) { return !sections.takes(one.student); });
  view["sections"] = sections.view();
  const auto count = [&](SittingState state) {
    return std::ranges::count(all, state, &app::Candidate::state);
  };
  view["assignment"] = assignment_view(call, exam);
  view["count"] =
      fmt::format("{} not started, {} sitting, {} finished", count(SittingState::not_started),
                  count(SittingState::sitting), count(SittingState::finished));
  const std::string path = actions::assignment_url(exam) + "/sittings";
  view["pager"] = Pager{path, call.request().query(), 200}.keep_page(all);
  const std::string sent_for = view.value("typed", Json::object()).value("user_id", "");
  for (const app::Candidate& one : all) {
    Json row = candidate_view(exam, one);
    row["id"] = one.student.id;
    row["sitting"] = actions::sitting_key(one);
    row["name"] = one.student.name();
    row["login"] = one.student.user == one.student.name() ? "" : one.student.user;
    row["form"] = form_view(view, sent_for == row["id"].dump(), actions::extra_time_values(one));
    view["candidates"].push_back(std::move(row));
  }
  return course_page(call, "sittings", "Sittings of " + exam.title, std::move(view));
}

Response show_own_or_all_sittings(const Call& call, Json view) {
  const Assignment exam = assignment_in_path(call, &app::EventCapabilities::read);
  return (app::capabilities(call.caller(), exam.ref()).see_work
              ? show_sittings
              : show_own_assignment)(call, std::move(view));
}

Response get_sittings(Call& call) {
  const Assignment exam = assignment_in_path(call, &app::EventCapabilities::read);
  Json items;
  for (const app::Candidate& one : app::candidates_in(call.caller(), exam, call.query["section"]))
    items.push_back(actions::candidate_json(one));
  return items_response(std::move(items));
}

}  // namespace

Json own_sitting_view(const Call& call, const Assignment& assignment, PersonId student,
                      bool has_points) {
  if (!assignment.event.policy.duration || student != call.person()) return {};
  const auto own = app::candidates_in(call.caller(), assignment);
  if (own.empty()) return {};
  const Timestamp now = call.request().arrived_at;
  const bool may_start = can_start(assignment.event, call.person(), now);
  Json view = candidate_view(assignment, own.front());
  view["action"] = actions::assignment_url(assignment) + "/sittings";
  view["may_start"] = may_start && !assignment.course.archived;
  view["is_sealed"] = was_sealed(assignment.event);
  view["was_missed"] = !may_start && !own.front().ends && !has_points;
  view["was_entered"] = !own.front().ends && has_points;
  if (!may_start) return view;
  const Duration left = app::time_on_starting(assignment, own.front(), now);
  if (left < own.front().time)
    view["only"] = actions::span_text(std::chrono::floor<std::chrono::minutes>(left));
  return view;
}

Response show_own_assignment(const Call& call, Json view) {
  const Gradebook book = app::find_gradebook(call.caller(), call.assignment_path());
  if (book.lines.empty()) throw NotFound("the course has no students");
  view["coursework"] = coursework_view(call, book, book.lines.front());
  return course_page(call, "course", book.assignments.front().title, std::move(view));
}

Routes exam_routes() {
  const std::string sittings = "/courses/{course}/assignments/{assignment}/sittings";
  return {{"GET", "/courses/{}/assignments/{}/sittings", Audience::user, get_page<show_sittings>},
          {"GET", "/api/v1/courses/{}/assignments/{}/sittings", Audience::user, get_sittings},
          form_route(sittings + "/start", "startExam", show_own_or_all_sittings),
          form_route(sittings + "/finish", "finishExam", show_own_or_all_sittings),
          form_route(sittings + "/time", "setExtraTime", show_sittings),
          form_route(sittings + "/reset", "resetSitting", show_sittings),
          form_route(sittings + "/accommodate", "accommodate", show_sittings)};
}

}  // namespace grader::web
