// The pages from which a jury runs its contest.

#include <algorithm>
#include <utility>

#include "actions/subjects.hpp"
#include "app/contests/boards.hpp"
#include "app/contests/rejudging.hpp"
#include "app/contests/teams.hpp"
#include "app/problems/versions/stale_results.hpp"
#include "app/submissions/submissions.hpp"
#include "base/text.hpp"
#include "lms/sheet.hpp"
#include "report/contest_tables.hpp"
#include "report/password_sheet.hpp"
#include "report/style.hpp"
#include "report/view.hpp"
#include "web/contests/views.hpp"
#include "web/pages/forms.hpp"
#include "web/pages/paging.hpp"
#include "web/pages/views.hpp"
#include "web/people/class_list.hpp"
#include "web/refusals.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Json latest_submissions_view(const Call& call, const ContestRecord& record) {
  Json rows = Json::array();
  const SubmissionFilter latest{.newest_first = true, .limit = 30};
  for (const Report& report :
       app::find_submissions(call.caller(), latest, record.contest.ref()).reports) {
    Json& row = rows.emplace_back(submission_row_view(report));
    row["team"] = report.user;
    const auto attempt =
        std::ranges::lower_bound(record.attempts, report.id, {}, &ContestAttempt::id);
    if (attempt == record.attempts.end() || attempt->id != report.id) continue;
    row["team"] = record.teams[attempt->team].name;
    row["problem"] = record.contest.problems[attempt->problem].label;
    row["minute"] = minute_of(attempt->time);
  }
  return rows;
}

Response show_jury(const Call& call, Json view) {
  const Participation part = judged_contest(call);
  add_contest_bar(call, part, view, true);
  const auto record = app::record_of(call.caller(), part);
  for (const Clarification& one : record->clarifications) {
    if (!one.answered_at)
      view["clarifications"].push_back(clarification_view(part, *record, one, view));
  }
  view["rows"] = latest_submissions_view(call, *record);
  view["any"] = !view["rows"].empty();
  const auto unjudged = std::ranges::count_if(record->attempts, [](const ContestAttempt& attempt) {
    return attempt.id > 0 && !attempt.verdict && !attempt.struck;
  });
  view["unjudged"] = unjudged > 0 ? counted(unjudged, "submission") : "";
  view["has_preview"] = !app::previewed_submissions(call.caller(), part.contest.id).empty();
  for (const auto& [label, count] : app::stale_results(call.caller(), part))
    view["stale"].push_back({{"label", label}, {"count", counted(count, "result")}});
  view["time_given"] = actions::time_given(*record);
  view["has_freeze"] = part.contest.freeze_start().has_value();
  view["is_running"] = part.contest.phase_at(call.request().arrived_at) != Phase::over;
  view["thawed"] = part.contest.thawed_at.has_value();
  view["problems"] = problem_options(part.contest, "");
  return contest_page(call, part, "contest_jury", "Jury", std::move(view));
}

Json members_view(const std::vector<TeamMember>& members) {
  Json view = Json::array();
  for (const TeamMember& member : members)
    view.push_back({{"id", member.id}, {"user", member.user}});
  return view;
}

Response show_teams(const Call& call, Json view) {
  const Participation part = judged_contest(call);
  std::vector<Team> teams = app::record_of(call.caller(), part)->teams;
  std::stable_partition(teams.begin(), teams.end(),
                        [](const Team& team) { return team.kind != Team::Kind::ghost; });
  view["count"] = counted(teams.size(), "team");
  view["any"] = !teams.empty();
  const std::string path = actions::contest_url(part.contest) + "/teams";
  view["pager"] = Pager{path, call.request().query(), 200}.keep_page(teams);
  view["encodings"] = encodings_view("");
  const std::string sent = view.value("typed", Json::object()).value("team_id", "");
  for (const Team& team : teams) {
    const bool plain = team.kind == Team::Kind::contestant && team.is_official();
    const bool extended = team.extension > ContestTime::zero();
    const bool was_sent = sent == std::to_string(number_of(team.id));
    view["teams"].push_back({{"id", team.id},
                             {"name", team.name},
                             {"alone", team.alone},
                             {"disqualified", team.disqualified},
                             {"was_sent", was_sent},
                             {"form", form_view(view, was_sent, actions::team_values(team))},
                             {"kind", plain ? "" : kind_name_of(team)},
                             {"extension", extended ? format_span(team.extension) : ""},
                             {"members", members_view(team.members)}});
  }
  view["jurors"] = members_view(app::jurors_of(call.caller(), part.contest.id));
  return contest_page(call, part, "contest_teams", "Teams", std::move(view));
}

/// What is typed, or else the text of the chosen file, which can then be mended in the box.
std::string team_list_in(const Form& form) {
  const std::optional<Upload> file = form.file("list");
  if (!file) return form["teams"];
  return lms::decode_sheet(file->bytes, form["encoding"]).text;
}

/// New passwords are shown only once, so this answers with the page itself and not with a redirect.
Response post_teams(Call& call) {
  const Form form = Form::of_body(call.request());
  const Contest contest = judged_contest(call).contest;
  const bool is_preview = form.has("preview");
  Values typed = form_values(call, {"teams", "create"});
  Json joined;
  try {
    typed.by_key["teams"] = team_list_in(form);
    joined = actions::perform(actions::action_named("enrollTeams"), call.caller(),
                              {{{"{contest}", contest.name},
                                {"list", typed["teams"]},
                                {"create", form.has("create") ? "true" : "false"},
                                {"dry_run", is_preview ? "true" : "false"}}})
                 .value;
  } catch (const InputError& error) {
    return form_again(call, error, show_teams, typed);
  }
  std::vector<FirstPassword> sheet;
  for (Json& team : joined["items"]) {
    const std::string name = team["team"];
    for (const std::string user : team["members"]) {
      const bool is_new = team["new_passwords"].contains(user);
      team["people"].push_back({{"user", user}, {"is_new", is_new}});
      if (is_new)
        sheet.push_back(
            {user, team["new_passwords"][user].get<std::string>(), name == user ? "" : name});
    }
  }
  const std::string count = counted(joined["items"].size(), "team");
  if (is_preview) {
    joined["count"] = sheet.empty() ? count : count + ", " + counted(sheet.size(), "new account");
    return show_teams(call, {{"typed", typed.by_key}, {"plan", std::move(joined)}});
  }
  const std::string notice = fmt::format("Saved {}.", count);
  if (sheet.empty()) return redirect_with_notice(call, std::string(call.request().path()), notice);
  return show_teams(call, {{"notice", notice}, {"sheet", sheet_view(sheet)}});
}

Response show_rejudge(const Call& call, Json view) {
  const Participation part = judged_contest(call);
  const RejudgeEffect effect = app::rejudge_preview(call.caller(), part.contest.id);
  const ContestRecord& record = *effect.record;
  const auto result_of = [](const ContestAttempt& attempt) {
    return PastResult{attempt.verdict.value_or(Verdict::judge_error), attempt.score};
  };
  for (const auto& [before, after] : effect.results) {
    view["changes"].push_back(change_view(before.id, record.teams[before.team].name,
                                          record.contest.problems[before.problem].label,
                                          result_of(before), result_of(after)));
  }
  for (const auto& [before, after] : effect.rows) {
    view["rows"].push_back({{"team", record.teams[before.team].name},
                            {"before", totals_in_words(record.contest.rules, before)},
                            {"after", totals_in_words(record.contest.rules, after)}});
  }
  view["any_changes"] = !effect.results.empty();
  view["any_rows"] = !effect.rows.empty();
  view["submissions"] = effect.submissions > 0 ? Json(effect.submissions) : Json();
  view["done"] = effect.submissions - effect.waiting;
  view["unsettled"] = effect.waiting > 0;
  view["summary"] = rejudge_summary(effect);
  try {
    if (effect.waiting == 0) app::require_current_previews(call.caller(), part.contest.id);
  } catch (const InputError& error) {
    view["obstacle"] = as_sentence(refusal_for(call, error).message);
  }
  return contest_page(call, part, "contest_rejudge", "Rejudge", std::move(view));
}

}  // namespace

Routes contest_jury_routes() {
  return {{"GET", "/contests/{}/jury", Audience::user, get_page<show_jury>},
          {"GET", "/contests/{}/teams", Audience::user, get_page<show_teams>},
          {"GET", "/contests/{}/rejudge", Audience::user, get_page<show_rejudge>},
          {"POST", "/contests/{}/teams", Audience::user, post_teams, &ThreadPools::admin,
           BodySize::class_list},
          form_route("/contests/{contest}/jury/extend", "extendContest", show_jury),
          form_route("/contests/{contest}/jury/thaw", "thaw", show_jury),
          form_route("/contests/{contest}/teams/leave", "leaveContest", show_teams),
          form_route("/contests/{contest}/teams/rename", "renameTeam", show_teams),
          form_route("/contests/{contest}/teams/disqualify", "disqualify", show_teams),
          form_route("/contests/{contest}/teams/jury", "addJurors", show_teams),
          form_route("/contests/{contest}/rejudge", "previewRejudge", show_rejudge),
          form_route("/contests/{contest}/rejudge/apply", "applyRejudge", show_rejudge),
          form_route("/contests/{contest}/rejudge/discard", "discardRejudge", show_rejudge)};
}

}  // namespace grader::web
