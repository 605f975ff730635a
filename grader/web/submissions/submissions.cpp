#include "app/submissions/submissions.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "actions/subjects.hpp"
#include "app/contests/contests.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/events.hpp"
#include "app/people/accounts.hpp"
#include "app/people/identities.hpp"
#include "app/problems/problems.hpp"
#include "app/submissions/retrying.hpp"
#include "base/error.hpp"
#include "base/url.hpp"
#include "report/view.hpp"
#include "web/contests/views.hpp"
#include "web/courses/marking.hpp"
#include "web/courses/sections.hpp"
#include "web/pages/forms.hpp"
#include "web/pages/views.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"
#include "web/submissions/changes.hpp"

namespace grader::web {
namespace {

Json option_view(std::string_view value, std::string_view label, const std::string& chosen) {
  return {{"value", value}, {"label", label}, {"selected", value == chosen}};
}

/// For an admin, those whom the user filter may mean. None if it is someone's whole user name.
std::vector<User> users_meant(const Call& call) {
  const std::string typed = call.query["user"];
  if (!call.is_admin() || typed.empty()) return {};
  std::vector<User> users = app::accounts_like(call.caller(), typed);
  const auto is_typed = [&](const User& user) {
    return user_name_key(user.name) == user_name_key(typed);
  };
  if (std::ranges::any_of(users, is_typed)) users.clear();
  return users;
}

Response submission_list(const Call& call, const std::string& title, bool only_own,
                         const std::optional<EventRef>& to) {
  SubmissionFilter filter =
      call.narrowed({.author = only_own ? std::optional(call.person()) : std::nullopt,
                     .newest_first = true,
                     .limit = 50});
  const std::vector<User> meant = users_meant(call);
  if (meant.size() == 1) filter.author = meant[0].id;
  Json view{{"user_filter", call.query["user"]},
            {"to_filter", call.query["to"]},
            {"everyone", !only_own}};
  if (to && to->is_contest())
    add_contest_bar(call, app::find_contest(call.caller(), to->id), view, true);
  const bool is_staff = to && app::capabilities(call.caller(), *to).see_work;
  const SectionFilter sections(call, is_staff ? to->course : no_course);
  if (!filter.author) filter.authors = sections.people();
  view["sections"] = sections.view();
  const app::SubmissionPage found = app::find_submissions(call.caller(), filter, to);
  view["any"] = !found.reports.empty();
  for (std::size_t i = 0; i < meant.size() && i < 50 && meant.size() > 1; ++i) {
    view["choice"]["users"].push_back(
        {{"name", meant[i].name},
         {"full_name", meant[i].full_name == meant[i].name ? "" : meant[i].full_name},
         {"url", fmt::format("?problem={}&verdict={}&user={}&to={}",
                             url_encoded(call.query["problem"]), url_encoded(call.query["verdict"]),
                             url_encoded(meant[i].name), url_encoded(call.query["to"]))}});
  }
  view["unfinished"] = std::ranges::any_of(
      found.reports, [](const Report& report) { return report.status != Status::done; });
  for (const Report& report : found.reports) view["rows"].push_back(submission_row_view(report));
  for (const app::VisibleProblem& entry : app::visible_problems(call.caller())) {
    view["problems"].push_back(
        option_view(entry.problem->id, entry.problem->title, call.query["problem"]));
  }
  for (int i = 0; i < static_cast<int>(Verdict::skipped); ++i) {
    const auto verdict = static_cast<Verdict>(i);
    view["verdicts"].push_back(
        option_view(code_of(verdict), title_of(verdict), call.query["verdict"]));
  }
  if (found.next) {
    view["next"] = fmt::format(
        "?problem={}&verdict={}&user={}&to={}{}&after={}", url_encoded(call.query["problem"]),
        url_encoded(call.query["verdict"]), url_encoded(call.query["user"]),
        url_encoded(call.query["to"]),
        sections.view().is_null() ? "" : "&" + sections.view().value("query", ""), *found.next);
  }
  return page(call, "submissions", title, std::move(view));
}

Response own_submissions(Call& call) {
  const std::optional<EventRef> to = app::event_if_named(call.caller(), call.query["to"]);
  if (to && app::capabilities(call.caller(), *to).see_work) {
    return submission_list(
        call,
        to->is_contest() ? "All submissions"
                         : "Submissions to " + app::find_assignment(call.caller(), to->id).title,
        false, to);
  }
  const bool in_team = to && app::participant_in(call.caller(), to->id).people.size() > 1;
  return submission_list(call, in_team ? "Your team's submissions" : "Your submissions", !in_team,
                         to);
}

Response all_submissions(Call& call) {
  return submission_list(call, "All submissions", false,
                         app::event_if_named(call.caller(), call.query["to"]));
}

std::string title_of_problem(const Call& call, const std::string& id) {
  try {
    return app::find_problem(call.caller(), id)->title;
  } catch (const InputError&) {
    return id;
  }
}

void add_contest_of(const Call& call, const Report& report, EventId contest, Json& view) try {
  add_contest_bar(call, app::find_contest(call.caller(), contest), view, true);
  if (app::capabilities(call.caller(), report).is_own)
    view["contest"]["best"] = best_groups_view(view, report.problem);
} catch (const NotFound&) {
  // Its author has been taken out of the contest since.
}

/// What the event's staff can do with the report.
void add_event_tools(const Call& call, const Report& report, Json& view) {
  const app::SubmissionCapabilities may = app::capabilities(call.caller(), report);
  view["may_strike"] = may.strike;
  if (may.strike) view["open_rejudges"] = open_rejudges_view(call, report.to);
  view["may_mark"] = may.mark;
  view["regrade_url"] = ask_regrade_url(call, report);
  view["several_files"] = view["files"].size() > 1;
  if (!report.to) return;
  view["problem_url"] = problem_url(report.problem) + "?to=" + url_encoded(report.to->name);
  if (report.to->is_contest()) return add_contest_of(call, report, report.to->id, view);
  if (!may.is_staff) return;
  const std::vector<Member> members = app::members_of(call.caller(), report.to->course);
  const auto author = std::ranges::find(members, report.author, &Member::id);
  if (author != members.end() && author->role == CourseRole::student) {
    view["student_url"] =
        actions::student_url(app::find_assignment(call.caller(), report.to->id), author->id);
  }
}

/// What helps with the next try.
void add_retry_tools(const Call& call, const Report& report, const Program& source, Json& view) {
  view["has_code"] = true;
  for (const Language& language : call.config().languages) {
    if (language.id == report.language) view["extension"] = language.extensions.at(0);
  }
  const bool editable =
      app::capabilities(call.caller(), report).is_own && source.language != output_language().id;
  const std::string edit_url = fmt::format("{}?to={}&from={}", problem_url(report.problem),
                                           url_encoded(name_of(report.to)), report.id);
  if (editable) view["edit_url"] = edit_url;
  if (const TestResult* failure = app::shown_failure(report)) {
    Json& input = view["report"]["failing_input"];
    input = {{"test", failure->name}, {"url", fmt::format("/submissions/{}/input", report.id)}};
    if (editable && app::input_to_retry(report)) input["retry_url"] = edit_url + "&input=failing";
  }
  if (const auto previous = app::previous_try(call.caller(), report)) {
    view["previous"] = {
        {"id", *previous},
        {"changes", changes_html(app::source_of(call.caller(), *previous), source)}};
  }
}

Response download_failing_input(Call& call) {
  const Report report = app::report_of(call.caller(), call.submission_id());
  return download(fmt::format("{}-{}.in", report.problem, report.id), "application/octet-stream",
                  app::input_of_failure(call.caller(), report));
}

Response show_submission(const Call& call, Json view) {
  const Report report = app::report_of(call.caller(), call.submission_id());
  view["report"] = report_view(report);
  const Program source = app::source_of(call.caller(), report.id);
  view["files"] = source_view(source, report.diagnosis);
  view["problem_url"] = problem_url(report.problem);
  view["problem_title"] = title_of_problem(call, report.problem);
  view["struck"] = report.struck;
  add_event_tools(call, report, view);
  add_retry_tools(call, report, source, view);
  if (report.status == Status::queued) view["waiting"] = "Waiting for its turn";
  if (report.status == Status::running) view["waiting"] = "Being graded";
  view["unsettled"] = report.status != Status::done || report.searching;
  const std::string title =
      fmt::format("#{} {}", report.id, view["report"]["verdict"]["title"].get<std::string>());
  return page(call, "submission", title, std::move(view));
}

}  // namespace

Routes submission_routes() {
  return {
      {"GET", "/submissions", Audience::user, own_submissions},
      {"GET", "/submissions/{}", Audience::user, get_page<show_submission>},
      {"GET", "/submissions/{}/input", Audience::user, download_failing_input, &ThreadPools::admin},
      {"GET", "/admin/submissions", Audience::admin, all_submissions},
      form_route("/submissions/{id}/strike", "strike", show_submission),
      form_route("/submissions/{id}/rejudge", "rejudgeSubmission", show_submission),
      form_route("/submissions/{id}/comments", "addComment", show_submission),
      form_route("/submissions/{id}/comments/remove", "removeComment", show_submission)};
}

}  // namespace grader::web
