// The admin's page of learning platforms, and a course's page of what has reached them.

#include "actions/platforms.hpp"

#include "actions/subjects.hpp"
#include "app/campus/platforms.hpp"
#include "base/text.hpp"
#include "report/style.hpp"
#include "report/view.hpp"
#include "web/api/json_body.hpp"
#include "web/auth/guards.hpp"
#include "web/courses/views.hpp"
#include "web/pages/forms.hpp"
#include "web/refusals.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Response show_platforms(const Call& call, Json view) {
  const std::string_view path = call.request().path();
  view["origin"] = origin_of(call);
  view["is_local"] = public_origin(call.config()).empty();
  view["is_adding"] = path == "/admin/platforms" && view.contains("typed");
  view["added"] = view["is_adding"] ? view["typed"] : Json::object();
  if (view.contains("result")) {
    const std::string url = view["result"]["url"];
    view["invite"] = origin_of(call) + url.substr(url.find("/lti/"));
    view.erase("notice");
  }
  for (const Platform& platform : app::registered_platforms(call.caller())) {
    Json item = actions::platform_json(call.caller(), platform);
    const bool was_sent = !call.parts.empty() && call.parts[0] == platform.name;
    item["was_sent"] = was_sent;
    item["settings"] = form_view(view, was_sent && path.ends_with("/settings"),
                                 actions::platform_values(platform));
    item["is_trusted"] = item["settings"]["addresses"] == "trusted";
    item["is_paused"] = platform.paused;
    item["wants_pause"] = item["settings"]["sync"] == "paused";
    view["platforms"].push_back(std::move(item));
  }
  return page(call, "admin_platforms", "Learning platforms", std::move(view));
}

Response get_platforms(Call& call) {
  Json items;
  for (const Platform& platform : app::registered_platforms(call.caller()))
    items.push_back(actions::platform_json(call.caller(), platform));
  return items_response(std::move(items));
}

Json assignment_delivery_view(const app::AssignmentDelivery& part, const std::string& zone) {
  Json view{{"title", part.assignment.title},
            {"name", part.assignment.name},
            {"url", actions::assignment_url(part.assignment)},
            {"withheld", part.withheld.empty() ? Json() : Json(part.withheld)},
            {"arrived", Json::array()},
            {"waiting", Json::array()}};
  for (const app::DeliveredGrade& grade : part.grades) {
    view[grade.arrived_at ? "arrived" : "waiting"].push_back(
        {{"name", grade.student.name()},
         {"student_url", actions::student_url(part.assignment, grade.student.id)},
         {"points", grade.points ? format_points(*grade.points, grade.max_points) : "none"},
         {"at", grade.arrived_at ? time_view(*grade.arrived_at, zone) : Json()},
         {"reason", grade.reason.empty() ? "It waits to be sent." : as_sentence(grade.reason)}});
  }
  const std::size_t arrived = view["arrived"].size();
  view["count"] = part.grades.empty()
                      ? "No grades yet"
                      : fmt::format("{} of {} arrived", arrived, part.grades.size());
  view["class"] = part.grades.empty() ? "skipped" : arrived == part.grades.size() ? "ac" : "tle";
  view["any_arrived"] = arrived > 0;
  view["any_waiting"] = arrived < part.grades.size();
  return view;
}

Response show_delivery(const Call& call, Json view) {
  const Course course = course_in_path(call);
  const app::Delivery delivery = app::delivery_of(call.caller(), course.id);
  view["links"] = actions::delivery_json({delivery.links})["links"];
  view["is_linked"] = !delivery.links.empty();
  for (std::size_t i = 0; i < delivery.links.size(); ++i) {
    const std::optional<Timestamp>& read = delivery.links[i].link.read_at;
    view["links"][i]["read"] = read ? time_view(*read, course.calendar.zone) : Json();
  }
  std::vector<std::string> without_column;
  for (const app::AssignmentDelivery& part : delivery.assignments) {
    if (part.has_column) {
      view["assignments"].push_back(assignment_delivery_view(part, course.calendar.zone));
    } else {
      without_column.push_back(part.assignment.title);
    }
  }
  view["without_column"] = join(without_column, ", ");
  view["any_doubt"] = !delivery.doubts.empty();
  for (const auto& [person, alike] : delivery.doubts) {
    view["doubts"].push_back(
        {{"subject", person.subject},
         {"name", person.full_name},
         {"email", person.email},
         {"alike", alike ? Json{{"id", alike->id}, {"user", alike->user}, {"address", alike->email}}
                         : Json()}});
  }
  return course_page(call, "course_lms", "Learning platform", std::move(view));
}

Response get_delivery(Call& call) {
  return json_response(
      actions::delivery_json(app::delivery_of(call.caller(), course_in_path(call).id)));
}

}  // namespace

Routes platform_routes() {
  return {{"GET", "/admin/platforms", Audience::admin, get_page<show_platforms>},
          form_route("/admin/platforms", "addPlatform", show_platforms),
          form_route("/admin/platforms/invite", "invitePlatform", show_platforms),
          form_route("/admin/platforms/rotate", "rotateKeys", show_platforms),
          form_route("/admin/platforms/{platform}/settings", "changePlatform", show_platforms),
          form_route("/admin/platforms/{platform}/links", "linkCourse", show_platforms),
          form_route("/admin/platforms/{platform}/remove", "removePlatform", show_platforms),
          {"GET", "/courses/{}/lms", Audience::user, get_page<show_delivery>},
          form_route("/courses/{course}/lms/sync", "syncCourse", show_delivery),
          form_route("/courses/{course}/lms/match", "matchPerson", show_delivery),
          form_route("/courses/{course}/lms/unlink", "unlinkCourse", show_delivery),
          {"GET", "/api/v1/platforms", Audience::admin, get_platforms},
          {"GET", "/api/v1/courses/{}/lms", Audience::user, get_delivery}};
}

}  // namespace grader::web
