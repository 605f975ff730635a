#include "web/pages/views.hpp"

#include <nlohmann/json.hpp>

#include "actions/subjects.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "model/json.hpp"
#include "model/points.hpp"
#include "report/facts.hpp"
#include "report/problem_text.hpp"
#include "report/style.hpp"
#include "report/view.hpp"

namespace grader::web {

std::string problem_url(const std::string& id) {
  return "/problems/" + url_encoded(id);
}

Json window_view(const Call& call, const Window& window) {
  Json view{{"hidden", false}};
  view["opens_later"] = !window.has_opened(call.request().arrived_at);
  view["opens"] = window.opens ? time_view(*window.opens, window.calendar.zone) : Json();
  view["due"] = window.due ? time_view(*window.due, window.calendar.zone) : Json();
  view["closed"] = window.is_late(call.request().arrived_at);
  view["closing"] = Json();
  if (window.closes && window.closes != window.due) {
    view["closing"] = time_view(*window.closes, window.calendar.zone);
    view["closing"]["is_past"] = window.has_closed(call.request().arrived_at);
  }
  return view;
}

Json problem_view(const Call& call, const app::VisibleProblem& entry) {
  const Problem& problem = *entry.problem;
  Json view = window_view(call, entry.may.practise ? entry.window : Window{});
  view["id"] = problem.id;
  view["url"] = problem_url(problem.id);
  view["title"] = problem.title;
  view["time_limit"] = format_duration(problem.time_limit);
  view["time_limits"] = time_limits_text(problem);
  view["memory_limit"] = format_bytes(problem.memory_limit);
  view["points"] = json_number(problem.points);
  view["may_edit"] =
      entry.may.change && problem.folder.parent_path() == call.config().own_problems();
  view["hidden"] = entry.hidden && entry.may.practise;
  return view;
}

Json submission_row_view(const Report& report) {
  Json view;
  view["id"] = report.id;
  view["problem"] = report.problem;
  view["user"] = report.user;
  view["to"] = name_of(report.to);
  view["language"] = report.language;
  view["verdict"] = verdict_view(report);
  // A summary has no subtasks, by which shows_score() knows that a contest tells the score.
  const bool has_score = report.grading && (shows_score(report) || report.grading->score > 0);
  view["score"] = has_score ? format_score(report.grading->score) : "";
  view["submitted"] = time_view(report.submitted_at, report.time_zone);
  if (is_outdated(report)) view["flags"].push_back("stale");
  if (report.late) view["flags"].push_back("late");
  if (report.struck) view["flags"].push_back("struck");
  return view;
}

Json best_score_view(const std::optional<BestScore>& best) {
  if (!best) return {};
  return {{"score", format_score(best->score)},
          {"class", best->penalty > 0 ? "skipped" : score_class(best->score)},
          {"late", best->penalty > 0},
          {"submission", best->submission}};
}

const char* points_class(double points, double most) {
  return std::is_gteq(compare_points(points, most)) ? "ac" : points > 0 ? "tle" : "wa";
}

const char* score_class(double score) {
  return points_class(score, 100);
}

std::string policy_in_words(const Call& call, const Policy& policy) {
  std::vector<std::string> rules;
  if (policy.tries)
    rules.push_back(
        fmt::format("Up to {} for each problem.", counted(*policy.tries, "submission")));
  std::vector<std::string> names;
  for (const Language& language : call.config().languages) {
    if (std::ranges::count(policy.languages, language.id) > 0) names.push_back(language.name);
  }
  if (!names.empty()) rules.push_back(fmt::format("Only in {}.", join(names, " or ")));
  return join(rules, " ");
}

Json change_view(SubmissionId id, const std::string& who, const std::string& problem,
                 const PastResult& before, const PastResult& after) {
  const auto result_view = [](const PastResult& result) {
    Json view = verdict_view(result.verdict);
    view["score"] = format_score(result.score);
    return view;
  };
  return {{"id", id},
          {"who", who},
          {"problem", problem},
          {"before", result_view(before)},
          {"after", result_view(after)}};
}

Json open_rejudges_view(const Call& call, const std::optional<EventRef>& in) {
  Json open = Json::array();
  for (const Rejudge& rejudge : app::open_rejudges(call.caller())) {
    if (in && rejudge.to != in) continue;
    open.push_back({{"url", actions::rejudge_url(rejudge)},
                    {"subject", rejudge.subject},
                    {"is_held", rejudge.state == Rejudge::State::held && rejudge.waiting == 0}});
  }
  return open;
}

Json activity_view(const Activity& entry) {
  constexpr std::array states{"Waiting", "Running", "Done", "Failed"};
  constexpr std::array classes{"skipped", "pending", "ac", "wa"};
  const auto state = static_cast<std::size_t>(entry.state);
  return {{"title", entry.title},
          {"state", states.at(state)},
          {"class", classes.at(state)},
          {"unfinished", entry.state < Activity::State::done},
          {"began", time_view(entry.queued_at)},
          {"lines", entry.notes}};
}

}  // namespace grader::web
