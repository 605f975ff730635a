#include "app/contests/contests.hpp"

#include <algorithm>
#include <utility>

#include "app/contests/boards.hpp"
#include "app/contests/clarifications.hpp"
#include "app/contests/teams.hpp"
#include "app/courses/teachers.hpp"
#include "app/problems/problems.hpp"
#include "app/submissions/submissions.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "report/view.hpp"
#include "web/contests/views.hpp"
#include "web/pages/forms.hpp"
#include "web/pages/paging.hpp"
#include "web/pages/views.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Response show_contests(Call& call) {
  std::vector<Participation> parts = app::visible_contests(call.caller());
  Json view{{"several", parts.size() > 1},
            {"may_add", app::is_teacher(call.caller())},
            {"pager", Pager{"/contests", call.request().query(), 50}.keep_page(parts)}};
  for (const Participation& part : parts)
    view["contests"].push_back(contest_summary_view(call, part));
  return page(call, "contests", "Contests", std::move(view));
}

/// The team's accepted submission to each problem, or else its latest. The board cannot say, since
/// it may be frozen.
std::map<std::string, Report> own_results(const Call& call, const Participation& part) {
  std::map<std::string, Report> results;
  if (!part.team) return results;
  const SubmissionFilter filter{.newest_first = true, .team = part.team->id};
  for (Report& report : app::find_submissions(call.caller(), filter, part.contest.ref()).reports) {
    if (report.struck || report.submitted_at < part.start()) continue;
    const bool accepted = report.grading && report.grading->verdict == Verdict::accepted;
    if (accepted || !results.contains(report.problem)) results[report.problem] = std::move(report);
  }
  return results;
}

Response show_contest(const Call& call, Json view) {
  const app::Caller caller = call.caller();
  const Participation part = app::find_contest(caller, call.parts[0]);
  add_contest_bar(call, part, view);
  const std::map<std::string, Report> results = own_results(call, part);
  for (const ContestProblem& entry : part.contest.problems) {
    Json item{{"label", entry.label}, {"title", entry.title}, {"url", ""}};
    if (const auto problem = app::problem_if_visible(caller, entry.id)) {
      item["title"] = problem->title;
      item["url"] = problem_url(entry.id) + "?to=" + url_encoded(part.contest.name);
      item["limits"] = fmt::format("{} · {}", format_duration(problem->time_limit),
                                   format_bytes(problem->memory_limit));
    }
    if (const auto result = results.find(entry.id); result != results.end()) {
      item["verdict"] = verdict_view(result->second);
      item["late"] = result->second.late;
    }
    item["best"] = best_groups_view(view, entry.id);
    view["problems"].push_back(std::move(item));
  }
  const app::ContestCapabilities may = app::capabilities(caller, part);
  view["may_enter"] = may.enter;
  view["may_start"] = may.start_virtual;
  if (may.judge) view["exposed"] = join(app::exposed_problems(caller, part.contest), ", ");
  return contest_page(call, part, "contest", "", std::move(view));
}

Response show_clarifications(const Call& call, Json view) {
  const Participation part = app::find_contest(call.caller(), call.parts[0]);
  add_contest_bar(call, part, view);
  const auto record = app::record_of(call.caller(), part);
  for (const Clarification& one : app::clarifications_for(part, *record)) {
    view["clarifications"].push_back(clarification_view(part, *record, one, view));
  }
  const std::string chosen = view.contains("typed") ? view["typed"].value("problem", "") : "";
  view["problems"] = problem_options(part.contest, chosen);
  const app::ContestCapabilities may = app::capabilities(call.caller(), part);
  view["may_write"] = may.judge || may.ask;
  return contest_page(call, part, "clarifications", "Clarifications", std::move(view));
}

}  // namespace

Routes contest_routes() {
  return {
      {"GET", "/contests", Audience::user, show_contests},
      {"GET", "/contests/{}", Audience::user, get_page<show_contest>},
      {"GET", "/contests/{}/clarifications", Audience::user, get_page<show_clarifications>},
      form_route("/contests/{contest}/enter", "enterContest", show_contest),
      form_route("/contests/{contest}/start", "startVirtual", show_contest),
      form_route("/contests/{contest}/clarifications", "askJury", show_clarifications),
      form_route("/contests/{contest}/clarifications/read", "markRead", show_clarifications),
      form_route("/contests/{contest}/clarifications/announce", "announce", show_clarifications),
      form_route("/contests/{contest}/clarifications/answer", "answerQuestion",
                 show_clarifications)};
}

}  // namespace grader::web
