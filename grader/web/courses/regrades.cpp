// A student's requests for a regrade, and the staff's queue of them.

#include "app/teaching/regrades.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "actions/marking.hpp"
#include "actions/subjects.hpp"
#include "app/courses/assignments.hpp"
#include "base/text.hpp"
#include "report/view.hpp"
#include "web/api/json_body.hpp"
#include "web/courses/marking.hpp"
#include "web/courses/sections.hpp"
#include "web/courses/views.hpp"
#include "web/pages/forms.hpp"
#include "web/pages/paging.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Json regrade_view(const Regrade& request, const Course& course) {
  return {{"id", request.id},
          {"asker", request.user},
          {"asked", time_view(request.asked_at, course.calendar.zone)},
          {"words", request.text},
          {"comment_text", request.comment_text},
          {"submission", request.submission ? std::to_string(*request.submission) : ""},
          {"answer", request.answer},
          {"answered_by", request.answered_by}};
}

Response show_regrade_queue(const Call& call, Json view) {
  const Course course = course_in_path(call, &app::EventCapabilities::see_work);
  const SectionFilter filter(call, course.id);
  auto queue = app::regrade_queue(call.caller(), course.id, {filter.people()});
  const std::int64_t sent = call.parts.size() > 1 ? call.id_in_path(1) : 0;
  // One whose answer was refused comes first, then those that wait, then the latest answers.
  std::ranges::stable_sort(queue, {}, [&](const app::StudentRegrade& entry) {
    const auto& [request, student] = entry;
    return std::tuple(request.id != sent, request.answered_at.has_value(),
                      -request.answered_at.value_or(Timestamp()).time_since_epoch());
  });
  const auto waiting = std::ranges::count_if(
      queue, [](const app::StudentRegrade& entry) { return !entry.request.answered_at; });
  view["waiting"] = counted(static_cast<std::size_t>(waiting), "request");
  view["sections"] = filter.view();
  view["is_narrowed"] = filter.people().has_value();
  view["query"] = section_query(call);
  const std::string path = actions::course_url(course) + "/regrades";
  view["pager"] = Pager{path, sent == 0 ? call.request().query() : "", 50}.keep_page(queue);
  std::map<EventId, Assignment> assignments;
  for (const auto& [request, student] : queue) {
    const auto [known, is_new] = assignments.try_emplace(request.event.id);
    if (is_new) known->second = app::find_assignment(call.caller(), request.event.id);
    const Assignment& assignment = known->second;
    Json item = regrade_view(request, course);
    item["full_name"] = student.id == request.person ? student.full_name : "";
    item["title"] = assignment.title;
    item["is_hidden"] = !assignment.released;
    item["work_url"] = assignment.event.policy.rubric.empty()
                           ? actions::student_url(assignment, student.id)
                           : actions::marking_url(assignment, student.id);
    item["form"] = form_view(view, request.id == sent, actions::regrade_values(request));
    item["is_open"] = request.id == sent || !request.answered_at;
    view["requests"].push_back(std::move(item));
  }
  return course_page(call, "regrade_queue", "Regrades", std::move(view));
}

Response show_own_regrades(const Call& call, Json view) {
  const Assignment assignment = assignment_in_path(call, &app::EventCapabilities::read);
  if (app::capabilities(call.caller(), assignment.ref()).see_work) {
    view["staff_url"] = actions::course_url(assignment.course) + "/regrades";
  }
  view["assignment"] = assignment_view(call, assignment, call.person());
  view["may_ask"] = app::may_ask_regrade(call.caller(), assignment);
  view["requests"] = regrades_view(call, assignment, call.person());
  view["in_team"] = assignment.event.teams.contains(call.person());
  const std::string sent = view.value("typed", Json::object()).value("comment", "");
  if (const auto comment = whole_number(sent.empty() ? call.query["reply"] : sent)) {
    try {
      view["reply"] = {
          {"id", *comment},
          {"words", app::comment_to_reply_to(call.caller(), assignment.id, *comment).text}};
    } catch (const NotFound&) {
      // It may have been removed since, and what the student typed must stay.
      if (sent.empty()) throw;
    }
  }
  return course_page(call, "regrades", "Regrades for " + assignment.title, std::move(view));
}

Response get_regrades(Call& call) {
  const CourseId course = course_in_path(call).id;
  auto all = app::visible_regrades(
      call.caller(), course, actions::among_section(call.caller(), course, call.query["section"]));
  if (call.query_flag("waiting"))
    std::erase_if(all, [](const Regrade& request) { return request.answered_at.has_value(); });
  return page_response(call, all, actions::regrade_json);
}

}  // namespace

Json regrades_link_view(const Call& call, const Assignment& assignment, PersonId student) {
  if (student != call.person() || !assignment.released) return {};
  const std::vector<Regrade> requests = app::regrades_of(call.caller(), assignment, student);
  if (requests.empty() && assignment.course.archived) return {};
  const auto answered = std::ranges::count_if(
      requests, [](const Regrade& request) { return request.answered_at.has_value(); });
  return {{"url", actions::regrades_url(assignment)},
          {"label", requests.empty() ? "Ask for a regrade"
                                     : fmt::format("Your regrade requests: {} of {} answered",
                                                   answered, requests.size())}};
}

Json regrades_view(const Call& call, const Assignment& assignment, PersonId student) {
  Json all = Json::array();
  for (const Regrade& request : app::regrades_of(call.caller(), assignment, student))
    all.push_back(regrade_view(request, assignment.course));
  return all;
}

std::string ask_regrade_url(const Call& call, const Report& report) {
  if (!report.to || !report.marking || !report.marking->released) return "";
  try {
    const Assignment assignment = app::find_assignment(call.caller(), report.to->id);
    return app::may_ask_regrade(call.caller(), assignment) ? actions::regrades_url(assignment) : "";
  } catch (const NotFound&) {
    // Its author has left the course.
    return "";
  }
}

Routes regrade_routes() {
  constexpr Audience user = Audience::user;
  return {{"GET", "/courses/{}/regrades", user, get_page<show_regrade_queue>},
          {"GET", "/courses/{}/assignments/{}/regrades", user, get_page<show_own_regrades>},
          {"GET", "/api/v1/courses/{}/regrades", user, get_regrades},
          form_route("/courses/{course}/regrades/{id}", "answerRegrade", show_regrade_queue),
          form_route("/courses/{course}/assignments/{assignment}/regrades", "askRegrade",
                     show_own_regrades)};
}

}  // namespace grader::web
