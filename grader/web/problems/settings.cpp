
#include <algorithm>

#include <nlohmann/json.hpp>

#include "actions/subjects.hpp"
#include "app/courses/teachers.hpp"
#include "app/problems/problems.hpp"
#include "app/problems/sharing.hpp"
#include "app/problems/uploads/uploads.hpp"
#include "app/problems/versions/check_jobs.hpp"
#include "app/problems/versions/history.hpp"
#include "app/review/suggestions.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "web/pages/forms.hpp"
#include "web/pages/paging.hpp"
#include "web/pages/views.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Json sharing_view(const Call& call, const std::string& problem) {
  Json view{{"owner", "the admins"}};
  for (const auto& [holder, name, tenure] : app::grants_on(call.caller(), problem)) {
    const auto* person = std::get_if<PersonId>(&holder);
    const std::string label = person != nullptr ? name : "the course " + name;
    if (tenure == Tenure::owned) {
      view["owner"] = label;
    } else {
      view["shares"].push_back(
          {{"label", label},
           {"key", person != nullptr ? "with_id" : "course"},
           {"value", person != nullptr ? std::to_string(number_of(*person)) : name}});
    }
  }
  return view;
}

/// It opens at the problem whose settings were just saved, or refused.
Response show_problem_settings(const Call& call, Json view) {
  const std::string refused = call.parts.empty() ? "" : call.parts[0];
  std::vector<app::VisibleProblem> problems =
      app::problems_for(call.caller(), &app::ProblemCapabilities::change);
  if (problems.empty()) app::require_teacher(call.caller());
  view["may_add"] = app::is_teacher(call.caller());
  view["unfinished"] = app::unfinished_problems(call.caller());
  for (const Activity& activity : app::own_activities(call.caller())) {
    if (call.is_admin() || app::is_check(activity)) continue;
    view["activities"]
        .emplace_back(activity_view(activity))
        .update(
            {{"problem", activity.problem}, {"is_done", activity.state == Activity::State::done}});
    if (activity.state < Activity::State::done) view["is_pending"] = true;
  }
  const std::vector<app::FailingProblem> failing = app::failing_problems(call.caller());
  const auto sent = std::ranges::find(problems, refused.empty() ? call.query["saved"] : refused,
                                      [](const auto& entry) { return entry.problem->id; });
  const Pager pager{.path = "/admin/problems",
                    .query = sent == problems.end() ? call.request().query() : "",
                    .size = 50,
                    .around = sent == problems.end() ? 0 : sent - problems.begin()};
  view["open_rejudges"] = open_rejudges_view(call);
  view["is_import"] = refused.empty();
  if (view.contains("typed")) view["compares"][view["typed"].value("comparison", "")] = true;
  view["pager"] = pager.keep_page(problems);
  for (const app::VisibleProblem& entry : problems) {
    Json problem = problem_view(call, entry);
    const std::string& id = entry.problem->id;
    problem["refused"] = id == refused;
    Json& form = problem["schedule"] =
        form_view(view, id == refused, actions::schedule_values(entry));
    form["is_hidden"] = form["hidden"] == "true";
    problem["sharing"] = sharing_view(call, id);
    if (const auto fault = std::ranges::find(failing, id, &app::FailingProblem::id);
        fault != failing.end()) {
      problem["fault"] = fault->cause;
    }
    problem["generated"] = entry.problem->generator.has_value();
    problem["fits_icpc"] = entry.problem->task.declared().fits_icpc;
    if (const int open = call.is_admin() ? app::open_suggestions(call.caller(), id) : 0; open > 0) {
      problem["suggested"] = counted(static_cast<std::size_t>(open), "suggested test");
    }
    problem["saved"] = call.query["saved"] == id;
    view["problems"].push_back(std::move(problem));
  }
  for (const auto& mistake : app::problem_mistakes(call.caller())) {
    if (!mistake.has_good_version) view["broken"].push_back({{"id", mistake.problem}});
  }
  return page(call, "admin_problems", "Problems", std::move(view));
}

Response upload_package(Call& call) {
  const Form form = Form::of_body(call.request());
  const std::optional<Upload> upload = form.file("package");
  try {
    if (!upload) throw InputError("choose a package to import");
    const auto owner = app::holder_named(call.caller(), form["owner"], form["course"]);
    app::queue_import(call.caller(),
                      {upload->filename, upload->bytes, std::string(trimmed(form["id"])),
                       form["replace"] == "yes", form["time_limit"], form["memory_limit"], owner,
                       form["comparison"], form.has("ignore_prompts")});
  } catch (const InputError& error) {
    return form_again(call, error, show_problem_settings,
                      form_values(call, {"id", "time_limit", "memory_limit", "owner", "course",
                                         "comparison", "ignore_prompts"}));
  }
  return redirect(call.is_admin() ? "/admin/activity" : "/admin/problems");
}

}  // namespace

Routes admin_problem_routes() {
  const auto on_problem = [](const std::string& verb, std::string_view action) {
    return form_route("/admin/problems/{problem}/" + verb, action, show_problem_settings);
  };
  // One form names a user or a course, and its button says what for.
  const auto as_owner = [](const Call&, const Form& form, Values& values) {
    values.by_key["owner"] = form["with"];
  };
  return {{"GET", "/admin/problems", Audience::user, get_page<show_problem_settings>},
          {"POST", "/admin/import", Audience::user, upload_package, &ThreadPools::admin,
           BodySize::package},
          on_problem("settings", "scheduleProblem"),
          on_problem("share", "shareProblem"),
          form_route("/admin/problems/{problem}/transfer", "transferProblem", show_problem_settings,
                     as_owner),
          on_problem("regenerate", "regenerateTests"),
          on_problem("rejudge", "rejudgeProblem"),
          on_problem("remove", "removeProblem")};
}

}  // namespace grader::web
