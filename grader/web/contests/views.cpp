#include "web/contests/views.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "actions/subjects.hpp"
#include "app/contests/clarifications.hpp"
#include "app/contests/contests.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "model/points.hpp"
#include "report/contest_json.hpp"
#include "report/style.hpp"
#include "report/view.hpp"
#include "web/pages/forms.hpp"
#include "web/pages/views.hpp"
#include "web/responses.hpp"

namespace grader::web {
namespace {

std::string rules_of(const Contest& contest) {
  std::string text =
      contest.rules == Rules::ioi
          ? "IOI rules: each problem is worth 100, and your best result on each of its groups "
            "counts."
          : fmt::format(
                "ICPC rules: most problems solved, then least time, with {} added for each failed "
                "try at a problem that you solve.",
                counted(minute_of(contest.penalty), "minute"));
  if (!contest.freeze_start()) return text;
  return text + fmt::format(" The board is frozen for the last {}.", format_span(contest.freeze));
}

Json clock_view(const Participation& part, Timestamp now) {
  const Phase phase = part.phase_at(now);
  if (phase == Phase::over) return {};
  const Timestamp until = phase == Phase::before ? part.start() : part.end();
  return {{"label", phase == Phase::before ? "Starts" : "Ends"},
          {"until", format_instant(until)},
          {"now", format_instant(now)},
          {"time", time_view(until)}};
}

Json tabs_view(const Call& call, const Participation& part, const ContestRecord& record,
               std::size_t unread) {
  const std::string url = actions::contest_url(part.contest);
  Json tabs;
  const auto add = [&](const std::string& label, const std::string& target) {
    tabs.push_back(
        {{"label", label}, {"url", target}, {"current", target == call.request().path()}});
  };
  add("Problems", url);
  add("Scoreboard", url + "/scoreboard");
  add("Submissions", "/submissions?to=" + url_encoded(part.contest.name));
  tabs.back()["current"] = call.request().path().starts_with("/submissions");
  add(unread > 0 ? fmt::format("Clarifications ({})", unread) : "Clarifications",
      url + "/clarifications");
  if (!part.jury) return tabs;
  const auto open = std::ranges::count_if(
      record.clarifications, [](const Clarification& one) { return !one.answered_at; });
  add(open > 0 ? fmt::format("Jury ({})", open) : "Jury", url + "/jury");
  add("Teams", url + "/teams");
  add("Review", "/failures?in=" + url_encoded(part.contest.name));
  add("Settings", url + "/settings");
  return tabs;
}

Json news_view(const std::vector<Clarification>& unread) {
  if (unread.empty()) return {};
  Json view{{"count", counted(unread.size(), "unread message")}, {"several", unread.size() > 1}};
  std::vector<std::string> keys;
  for (const Clarification& one : unread) {
    view["items"].push_back({{"key", keys.emplace_back(app::answer_key(one))},
                             {"problem", one.problem},
                             {"question", preview(one.question, 300)},
                             {"answer", one.answer}});
  }
  view["keys"] = join(keys, " ");
  return view;
}

Json share_view(double score, double most) {
  return {{"text", fmt::format("{} / {}", format_points(score, most), format_points(most))},
          {"class", score <= 0                                ? "skipped"
                    : std::is_lt(compare_points(score, most)) ? "tle"
                                                              : "ac"}};
}

/// Adds the team's `total`, and its `best` on each problem by id.
void add_best_groups(const Contest& contest, const std::vector<BestGroups>& best, Json& about) {
  double total = 0;
  for (std::size_t i = 0; i < best.size(); ++i) {
    Json view{{"sum", share_view(best[i].score, 100)}, {"groups", Json::array()}};
    for (const SubtaskScore& group : best[i].groups) {
      if (group.max_score > 0)
        view["groups"].emplace_back(share_view(group.score, group.max_score))["name"] = group.name;
    }
    about["best_by_problem"][contest.problems[i].id] = std::move(view);
    total += best[i].score;
  }
  about["total"] = share_view(total, 100 * static_cast<double>(best.size()));
}

/// Where the page's parts are loaded from again, unless that is its own address. The address of a
/// form that was refused shows no page.
std::string source_of_parts(const Call& call, const Json& tabs) {
  if (call.request().method != "POST") return "";
  std::string source = tabs[0]["url"];
  for (const Json& tab : tabs) {
    if (call.request().path().starts_with(tab["url"].get<std::string>())) source = tab["url"];
  }
  return source;
}

}  // namespace

std::span<const BoardRow> page_of_rows(const Board& board, std::int64_t first) {
  const auto rest = std::span(board.rows).subspan(std::min(first, std::ssize(board.rows)));
  return rest.first(std::min(rows_on_a_page, std::ssize(rest)));
}

app::BoardChoice board_choice(const Call& call) {
  return call.query.has("public") ? app::BoardChoice::public_board : app::BoardChoice::jury;
}

std::string contest_state(const Participation& part, const ContestRecord& record, Timestamp now,
                          bool every_change) {
  const Contest& contest = record.contest;
  const BoardView view = part.public_view(now);
  std::string state = fmt::format(
      "{} {} {} {} {} {} {}", name_of(part.phase_at(now)), name_of(contest.phase_at(now)),
      part.start().time_since_epoch().count(), part.end().time_since_epoch().count(),
      view.is_frozen(now - part.start()), part.team ? part.team->id : TeamId{},
      part.jury && every_change ? record.revision : 0);
  if (const Team* team = part.team ? record.find_team(part.team->id) : nullptr)
    state += fmt::format(" {} {} {} ", team->revision, kind_name_of(*part.team), part.team->name);
  for (const ContestProblem& problem : part.contest.problems) state += problem.label + problem.id;
  for (const Clarification& one : record.clarifications) {
    if (!one.is_shown_to(part)) continue;
    state += std::to_string(one.answered_at.value_or(one.asked_at).time_since_epoch().count());
  }
  return std::to_string(std::hash<std::string>()(state));
}

Json contest_summary_view(const Call& call, const Participation& part) {
  const Contest& contest = part.contest;
  const Timestamp now = call.request().arrived_at;
  const Phase phase = part.phase_at(now);
  return {{"name", contest.name},
          {"title", contest.title},
          {"url", actions::contest_url(contest)},
          {"start", time_view(part.start())},
          {"length", format_span(part.end() - part.start())},
          {"kind", contest.rules == Rules::icpc ? "ICPC" : "IOI"},
          {"rules", trimmed(rules_of(contest) + ' ' + policy_in_words(call, contest.policy))},
          {"before", phase == Phase::before},
          {"running", phase == Phase::running},
          {"over", phase == Phase::over},
          {"virtual", part.is_virtual_at(now)},
          {"frozen", part.public_view(now).is_frozen(now - part.start())},
          {"jury", part.jury},
          {"disqualified", part.team && part.team->disqualified},
          {"team", part.team ? part.team->name : ""}};
}

void add_contest_bar(const Call& call, const Participation& part, Json& view, bool every_change) {
  const Timestamp now = call.request().arrived_at;
  const auto record = app::record_of(call.caller(), part);
  Json about = contest_summary_view(call, part);
  about["clock"] = clock_view(part, now);
  const std::vector<Clarification> unread =
      app::unread_clarifications(call.caller(), part, *record);
  about["tabs"] = tabs_view(call, part, *record, unread.size());
  about["state"] = contest_state(part, *record, now, every_change);
  about["events"] =
      actions::contest_url(part.contest) + (every_change ? "/events?changes&" : "/events?");
  about["source"] = source_of_parts(call, about["tabs"]);
  about["news"] = news_view(unread);
  const std::vector<BestGroups> best =
      part.team ? best_groups(*record, part.team->id) : std::vector<BestGroups>();
  if (!best.empty() && !part.contest.problems.empty())
    add_best_groups(record->contest, best, about);
  view["contest"] = std::move(about);
  view["has_contest"] = true;
}

Json best_groups_view(const Json& view, const std::string& problem) {
  return view["contest"].value("best_by_problem", Json::object()).value(problem, Json());
}

Json problem_options(const Contest& contest, const std::string& chosen) {
  Json options = Json::array();
  for (const ContestProblem& problem : contest.problems) {
    options.push_back({{"label", problem.label},
                       {"title", problem.title},
                       {"selected", problem.label == chosen}});
  }
  return options;
}

Json clarification_view(const Participation& reader, const ContestRecord& record,
                        const Clarification& clarification, const Json& page) {
  Json view = clarification_json(record, clarification);
  view["time"] = time_view(clarification.answered_at.value_or(clarification.asked_at));
  view["may_answer"] = reader.jury;
  const bool was_sent =
      page.value("typed", Json::object()).value("id", "") == std::to_string(clarification.id);
  view["reply"] = form_view(page, was_sent, actions::answer_values(clarification));
  view["was_sent"] = was_sent;
  view["is_open"] = was_sent || !clarification.answered_at;
  return view;
}

Response contest_page(const Call& call, const Participation& part, const std::string& name,
                      const std::string& title, Json view) {
  if (!view.contains("contest")) add_contest_bar(call, part, view);
  return page(call, name, title.empty() ? part.contest.title : title + " · " + part.contest.title,
              std::move(view));
}

Participation judged_contest(const Call& call) {
  return app::as_jury(app::find_contest(call.caller(), call.parts.at(0)));
}

}  // namespace grader::web
