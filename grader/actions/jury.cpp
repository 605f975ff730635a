#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "actions/arguments.hpp"
#include "actions/clashes.hpp"
#include "actions/subjects.hpp"
#include "app/contests/boards.hpp"
#include "app/contests/clarifications.hpp"
#include "app/contests/contests.hpp"
#include "app/contests/rejudging.hpp"
#include "app/people/accounts.hpp"
#include "app/permissions.hpp"
#include "base/text.hpp"
#include "contest/rejudge.hpp"
#include "report/contest_json.hpp"
#include "report/contest_tables.hpp"

namespace grader::actions {
namespace {

Result clarification_result(const Caller& caller, const Participation& part,
                            const Clarification& one, const char* news, const char* page) {
  const auto record = app::record_of(caller, part);
  return {clarification_json(*record, one),
          news,
          contest_url(part.contest) + page,
          {},
          clarification_text(*record, one)};
}

/// The operator names the `user` for whom they act.
Caller acting_as(const Caller& caller, const std::string& user) {
  return user.empty() ? caller : app::as_user(caller, app::person_named(caller, user));
}

Result preview_rejudge(const Caller& caller, const Participation& part, const std::string& problem,
                       bool stale) {
  app::RejudgeChoice choice{.stale_only = stale, .to = part.contest.ref()};
  if (!problem.empty()) choice.problem = app::problem_in(part, problem).id;
  const std::vector<SubmissionId> unranked =
      app::start_rejudge(caller, choice, app::RejudgeMode::at_once).queued;
  Result result{rejudge_json(app::rejudge_preview(caller, part.contest.id)), "",
                contest_url(part.contest) + "/rejudge"};
  result.value["queued"] = unranked;
  if (!unranked.empty()) {
    result.news = fmt::format("{} had no verdict yet, so the new one will count at once.",
                              counted(unranked.size(), "submission"));
  }
  return result;
}

}  // namespace

std::string clarification_text(const ContestRecord& record, const Clarification& clarification) {
  const Team* team = clarification.team ? record.find_team(*clarification.team) : nullptr;
  std::string words = fmt::format("#{}", clarification.id);
  if (!clarification.problem.empty()) words += " on " + clarification.problem;
  if (team != nullptr) words += " from " + team->name;
  if (!clarification.question.empty()) words += ": " + clarification.question;
  if (!clarification.answered_at) return words + "\n  Not answered yet.";
  return words + fmt::format("\n  To {}: {}", clarification.to_all ? "all" : "the team",
                             clarification.answer);
}

Values answer_values(const Clarification& clarification) {
  return {{{"answer", clarification.answer}}};
}

Actions jury_actions() {
  const std::string route = "/contests/{contest}";
  const auto judged = contest_argument();
  auto joined = contest_argument(false);
  joined.audience = "For its teams.";
  const auto about = text({"problem", "--problem LABEL", "What it is about"});
  const auto words = text({"text", "TEXT", "What it says", {}, true});
  const auto question = integer({"id", "ID", "The question's number", {}, true});
  const Argument<std::string> sender{{{"user", "USER", "On whose behalf", {}, true, false}},
                                     [](const Caller& caller, const Values& values) {
                                       return caller.actor.is_operator ? values["user"] : "";
                                     }};
  return {
      declare(
          {.name = "askJury",
           .command = "contest ask",
           .route = route + "/clarifications",
           .summary = "Ask the jury a question",
           .answer = "Clarification",
           .is_quick = true},
          [](const Caller& caller, const Participation& part, const std::string& user,
             const std::string& problem, const std::string& asked) {
            return clarification_result(
                caller, part,
                app::ask_jury(acting_as(caller, user), part.contest.id, problem, asked),
                "The jury has your question.", "/clarifications");
          },
          joined, sender, about, words),
      declare(
          {.name = "answerQuestion",
           .command = "contest answer",
           .route = route + "/answer",
           .summary = "Answer a team's question",
           .answer = "Clarification",
           .is_quick = true,
           .present =
               [=](const Caller& caller, const Values& values) {
                 const auto record = app::record_of(caller, judged.read(caller, values));
                 const auto asked = std::ranges::find(record->clarifications,
                                                      question.read(caller, values).value_or(0),
                                                      &Clarification::id);
                 return asked == record->clarifications.end() ? Values() : answer_values(*asked);
               }},
          [](const Caller& caller, const Participation& part, std::optional<std::int64_t> id,
             const std::string& answer, bool to_all) {
            return clarification_result(
                caller, part,
                app::answer_question(caller, part.contest.id, id.value_or(0), answer, to_all),
                "It is answered.", "/jury");
          },
          judged, question, text({"answer", "TEXT", "What it says", {}, true}),
          flag({"to_all", "--all", "Show the question and the answer to every team"})),
      declare(
          {.name = "announce",
           .command = "contest announce",
           .route = route + "/announce",
           .summary = "Tell every team something",
           .answer = "Clarification",
           .is_quick = true},
          [](const Caller& caller, const Participation& part, const std::string& problem,
             const std::string& news) {
            return clarification_result(caller, part,
                                        app::announce(caller, part.contest.id, problem, news),
                                        "It is announced.", "/clarifications");
          },
          judged, about, words),
      declare(
          {.name = "markRead",
           .command = "contest read",
           .route = route + "/clarifications/read",
           .summary = "Mark answers and announcements as read",
           .answer = "Unread",
           .is_quick = true},
          [](const Caller& caller, const Participation& part, const std::string& user,
             const std::vector<std::string>& ids) {
            Json unread = Json::array();
            for (const Clarification& one :
                 app::mark_read(acting_as(caller, user), part.contest.id, words_of(join(ids, " "))))
              unread.push_back(one.id);
            return Result{{{"unread", unread}},
                          fmt::format("Marked as read; {} left.", unread.size()),
                          contest_url(part.contest) + "/clarifications"};
          },
          contest_argument(false), sender, lines({"ids", "ID", "Their numbers; with none, all"})),
      declare({"previewRejudge", "", route + "/rejudge", "Preview a rejudge", "Rejudge"},
              preview_rejudge, judged, text({"problem", "", "Only the submissions to this one"}),
              flag({"stale", "", "Only those with stale results"})),
      declare(
          {"applyRejudge", "", route + "/rejudge/apply", "Make the previewed results count",
           "Rejudge"},
          [](const Caller& caller, const Participation& part, std::optional<std::int64_t> seen) {
            const RejudgeEffect effect = app::apply_rejudge(caller, part.contest.id, seen);
            return Result{rejudge_json(effect),
                          rejudge_summary(effect) + " It is applied.",
                          contest_url(part.contest) + "/jury",
                          {},
                          rejudge_text(effect, false)};
          },
          judged, integer({"submissions", "", "Refuse unless the preview still has so many"})),
      declare(
          {"discardRejudge", "", route + "/rejudge/discard", "Discard the previewed results",
           "Discarded"},
          [](const Caller& caller, const Participation& part,
             const std::optional<std::string>& seen) {
            const std::size_t waiting = app::previewed_submissions(caller, part.contest.id).size();
            require_seen(seen, std::to_string(waiting),
                         waiting == 0 ? "the rejudge has been applied or discarded already"
                                      : "the rejudge now holds " + counted(waiting, "submission"));
            const std::size_t count = app::discard_rejudge(caller, part.contest.id);
            return Result{
                {{"discarded", count}},
                fmt::format("Discarded {}. The old results stand.", counted(count, "new result")),
                contest_url(part.contest) + "/jury"};
          },
          judged, seen_state()),
  };
}

}  // namespace grader::actions
