#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "actions/arguments.hpp"
#include "actions/clashes.hpp"
#include "actions/subjects.hpp"
#include "actions/versions.hpp"
#include "app/courses/teachers.hpp"
#include "app/events.hpp"
#include "app/permissions.hpp"
#include "app/problems/removal.hpp"
#include "app/problems/sharing.hpp"
#include "app/problems/versions/history.hpp"
#include "app/review/mutants.hpp"
#include "app/typed.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "report/json_values.hpp"

namespace grader::actions {
namespace {

std::string settings_url(const std::string& problem) {
  return fmt::format("/admin/problems?saved={0}#problem-{0}", url_encoded(problem));
}

Argument<std::optional<Holder>> holder(Field user, Field course) {
  const std::string key = user.key;
  return {{std::move(user), std::move(course)}, [key](const Caller& caller, const Values& values) {
            const auto id = id_in(values, key);
            return id ? Holder(*id)
                      : app::holder_named(caller, std::string(trimmed(values[key])),
                                          std::string(trimmed(values["course"])));
          }};
}

/// Sets those of a problem's practice settings that are given.
Argument<std::function<void(ProblemSettings&)>> schedule_edit() {
  const auto opens =
      instant({"opens_at", "--opens TIME", "When students first see it; none for at once"},
              "the opening time");
  const auto due = time_text(
      {"deadline", "--deadline TIME", "Later work is left off the scoreboard; none for never"});
  return {{opens.fields[0],
           due.fields[0],
           {"hidden", "", "Whether it is hidden, whatever its times", Type::flag}},
          [=](const Caller& caller, const Values& values) {
            return [=, &caller, &values](ProblemSettings& settings) {
              const ProblemSettings before = settings;
              if (values.find("opens_at")) settings.window.opens = opens.read(caller, values);
              if (values.find("deadline")) {
                settings.window.due = app::typed_due(caller, due.read(caller, values),
                                                     "the deadline", before.window.due);
              }
              if (const auto hidden = flag_in(values, "hidden")) settings.hidden = hidden;
              // Whoever gives a hidden problem its first opening time wants it to open then.
              if (before.hidden == true && !before.window.opens && settings.window.opens)
                settings.hidden = false;
            };
          }};
}

std::string holder_text(const Json& named) {
  if (named.is_null()) return "the admins";
  return named.contains("user") ? named.value("user", "")
                                : "the course " + named.value("course", "");
}

Result sharing_result(const Caller& caller, const std::string& problem) {
  // Whoever gives their problem away no longer sees whom it is shared with.
  if (!app::may_change_problem(caller, problem))
    return {{{"problem", problem}}, problem + " is no longer yours.", "/"};
  const Json json = sharing_json(caller, problem);
  std::vector<std::string> holders;
  for (const Json& share : json["shared"]) holders.push_back(holder_text(share));
  return {json,
          fmt::format("{} belongs to {}, and is shared with {}.", problem,
                      holder_text(json["owner"]), holders.empty() ? "nobody" : join(holders, ", ")),
          settings_url(problem)};
}

}  // namespace

Json sharing_json(const Caller& caller, const std::string& problem) {
  Json json{{"problem", problem}, {"owner", nullptr}, {"shared", Json::array()}};
  for (const auto& [who, name, tenure] : app::grants_on(caller, problem)) {
    const Json named{{std::holds_alternative<PersonId>(who) ? "user" : "course", name}};
    if (tenure == Tenure::owned) json["owner"] = named;
    if (tenure == Tenure::shared) json["shared"].push_back(named);
  }
  return json;
}

std::string activity_url(const Caller& caller, const std::string& problem) {
  return app::is_admin(caller.actor) ? "/admin/activity" : settings_url(problem);
}

Values schedule_values(const app::VisibleProblem& entry) {
  return {{{"hidden", as_typed(entry.hidden)},
           {"opens_at", time_value(entry.window.opens)},
           {"deadline", time_value(entry.window.due)}}};
}

Actions problem_actions() {
  const std::string route = "/problems/{problem}";
  const auto owned = problem_argument();
  const auto set_hidden = [](bool hidden) {
    return [=](const Caller& caller, const std::string& id) {
      app::set_problem_hidden(caller, id, hidden);
      const auto embargo = app::find_problem(caller, id)->embargo_until;
      const std::string from = embargo > caller.arrived_at
                                   ? " from " + format_timestamp(*embargo) + ", its embargo_until"
                                   : "";
      return Result{{{"problem", id}, {"hidden", hidden}},
                    id + (hidden ? " is hidden from students, outside its assignments and contests."
                                 : " is open to students" + from + ".")};
    };
  };
  return {
      declare({"openProblem", "problem open", route + "/open", "Let students see a problem now",
               "Visibility"},
              set_hidden(false), owned),
      declare({"hideProblem", "problem hide", route + "/hide", "Keep a problem from students",
               "Visibility"},
              set_hidden(true), owned),
      declare(
          {.name = "scheduleProblem",
           .command = "problem schedule",
           .route = route + "/schedule",
           .summary = "Set when a problem is open for practice",
           .answer = "Schedule",
           .previews = true,
           .present =
               [=](const Caller& caller, const Values& values) {
                 return schedule_values(app::visible_problem(caller, owned.read(caller, values)));
               }},
          [](const Caller& caller, const std::string& id,
             const std::function<void(ProblemSettings&)>& edit) {
            const ProblemSettings saved = app::schedule_problem(caller, id, edit);
            return Result{{{"problem", id},
                           {"hidden", saved.hidden == true},
                           {"opens_at", nullable_time(saved.window.opens)},
                           {"deadline", nullable_due(saved.window.due)}},
                          "Saved.",
                          settings_url(id)};
          },
          owned, schedule_edit()),
      declare(
          {"shareProblem", "problem share", route + "/share",
           "Let others read and assign a problem", "Sharing"},
          [](const Caller& caller, const std::string& id, const std::optional<Holder>& with,
             bool undo) {
            if (!with && undo) throw InputError("name a user or a course");
            if (with) app::share_problem(caller, id, *with, !undo);
            return sharing_result(caller, id);
          },
          owned,
          holder(
              {"with", "--with USER", "A user; with no user or course, it only shows who has it"},
              {"course", "--course COURSE", "A course's teachers"}),
          flag({"undo", "--undo", "Stop sharing it; what they have assigned stays"})),
      declare(
          {"transferProblem", "problem transfer", route + "/transfer",
           "Give a problem another owner", "Sharing"},
          [](const Caller& caller, const std::string& id, const std::optional<Holder>& owner,
             bool to_admins) {
            if (owner.has_value() == to_admins)
              throw InputError("name one new owner: a user, a course or the admins");
            app::set_owner(caller, id, owner);
            return sharing_result(caller, id);
          },
          owned,
          holder({"owner", "--owner USER", "A user"},
                 {"course", "--course COURSE", "A course's teachers"}),
          flag({"admins", "--admins", "The admins alone"})),
      declare(
          {"regenerateTests", "", route + "/regenerate", "Make new tests from a new seed",
           "Accepted"},
          [](const Caller& caller, const std::string& id) {
            return Result{{{"id", app::queue_regeneration(caller, id)}},
                          fmt::format("New tests for {} are being made.", id),
                          activity_url(caller, id)};
          },
          owned),
      declare(
          {"findMutants", "", route + "/mutants",
           "Find the small changes to a right solution that pass every test", "Accepted"},
          [](const Caller& caller, const std::string& id) {
            return Result{{{"id", app::queue_mutants(caller, id)}},
                          "The search was started.",
                          fmt::format("/admin/problems/{}/mutants", url_encoded(id))};
          },
          owned),
      declare(
          {"rejudgeProblem", "", route + "/rejudge", "Grade a problem's submissions again",
           "Queued"},
          [](const Caller& caller, const std::string& id, bool stale, const std::string& to) {
            return rejudge(
                caller, {.problem = id, .stale_only = stale, .to = app::event_if_named(caller, to)},
                to.empty() ? "/admin/activity" : editor_url(id));
          },
          owned, flag({"stale", "", "Only those with stale results"}),
          text({"to", "", "Only those in this assignment or contest; all are for admins alone"})),
      declare(
          {.name = "removeProblem",
           .command = "problem remove",
           .route = route + "/remove",
           .summary = "Remove a problem, and keep its submissions under another name",
           .answer = "Removal",
           .previews = true},
          [](const Caller& caller, const std::string& id) {
            if (app::discard_unfinished(caller, id)) {
              return Result{{{"problem", id}, {"submissions", 0}, {"kept_as", ""}},
                            id + " is discarded.",
                            "/admin/problems"};
            }
            const app::Removal removal = app::remove_problem(caller, id);
            return Result{
                {{"problem", id},
                 {"submissions", removal.submissions},
                 {"kept_as", removal.kept_as}},
                fmt::format("{} is removed. {}", id, removal.consequences()),
                app::is_teacher(caller) || app::owns_problems(caller) ? "/admin/problems" : "/"};
          },
          edited_problem_argument()),
  };
}

}  // namespace grader::actions
