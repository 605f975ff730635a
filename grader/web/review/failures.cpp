#include "app/review/failures.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "report/failure_groups.hpp"
#include "report/style.hpp"
#include "web/courses/sections.hpp"
#include "web/pages/forms.hpp"
#include "web/responses.hpp"
#include "web/review/views.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Json failure_group_view(const FailureGroup& group) {
  Json view = failure_view(group.verdict, group.message, group.evidence);
  view["id"] = group.id;
  view["heading"] = group_title(group);
  view["example"] = group.members.front().user;
  std::vector<std::string> ids;
  ids.reserve(group.members.size());
  for (const FailureGroup::Member& member : group.members) {
    ids.push_back(std::to_string(member.submission));
    Json row{{"submission", member.submission},
             {"user", member.user},
             {"score", format_score(member.score)}};
    if (member.cause && member.cause->line) {
      row["line"] = *member.cause->line;
      row["code"] = trimmed(member.cause->code);
      if (const auto& change = member.cause->change) row["repair"]["change"] = *change;
    }
    view["members"].push_back(std::move(row));
  }
  // The form names them, so that a mark reaches just those whom its author saw.
  view["submissions"] = join(ids, " ");
  return view;
}

Response failures_page(const Call& call, Json view) {
  app::Scope scope = problem_scope_in_query(call, app::Unnamed::first);
  const SectionFilter sections(call, scope.event ? scope.event->course : no_course);
  scope.people = sections.people();
  view["sections"] = sections.view();
  const Json refused = view.value("typed", Json::object());
  view.erase("typed");
  const bool with_solvers = call.query["all"] == "true";
  const Failures failures = app::group_failures(call.caller(), scope, with_solvers);
  view.update(review_view(call, scope, "/failures"));
  view["summary"] = failures_summary(failures);
  view["can_mark"] = scope.can_mark;
  view["with_solvers"] = with_solvers;
  view["groups"] = Json::array();

  for (const FailureGroup& group : failures.groups) {
    Json& shown = view["groups"].emplace_back(failure_group_view(group));
    if (refused.value("group", "") == group.id) shown["typed"] = refused;
  }
  return page(call, "failures", "Failures", std::move(view));
}

}  // namespace

Routes failure_routes() {
  Route mark = form_route("/failures", "markGroup", failures_page);
  mark.body = BodySize::group;
  return {{"GET", "/failures", Audience::user, get_page<failures_page>}, mark};
}

}  // namespace grader::web
