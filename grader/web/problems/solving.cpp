#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

#include "app/contests/contests.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/rules/cost.hpp"
#include "app/events.hpp"
#include "app/problems/problems.hpp"
#include "app/submissions/drafts.hpp"
#include "app/submissions/retrying.hpp"
#include "app/submissions/scores.hpp"
#include "app/submissions/submissions.hpp"
#include "app/submissions/submitting.hpp"
#include "app/submissions/trials.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "catalog/arrangement.hpp"
#include "catalog/solution_rules.hpp"
#include "model/json.hpp"
#include "web/contests/views.hpp"
#include "web/courses/views.hpp"
#include "web/pages/views.hpp"
#include "web/problems/solution_form.hpp"
#include "web/problems/statement.hpp"
#include "web/problems/task_view.hpp"
#include "web/problems/trial_view.hpp"
#include "web/refusals.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

void add_statement(Json& view, const Problem& problem) {
  view["statement"] = statement_html(problem).html;
  view["delimited_maths"] = problem.statement.extension() == ".html";
  if (problem.statement.extension() == ".pdf") {
    view["pdf"] = statement_file_url(problem, problem.statement.filename().string());
  }
  view["credit"] = problem.credit;
  for (const Sample& sample : problem.samples) {
    const std::size_t number = view["samples"].size() + 1;
    view["samples"].push_back({{"number", number},
                               {"input", preview(sample.input, 64 * kib)},
                               {"output", preview(sample.output, 64 * kib)},
                               {"format_only", sample.format_only},
                               {"note", markdown_html(problem, sample.note).html}});
  }
}

/// If no language is `chosen`, selects the one that the user last submitted in. A user with none is
/// asked to choose.
Json languages_view(const Call& call, std::string chosen, const Problem& problem,
                    const Policy& policy) {
  if (chosen.empty()) {
    const auto last =
        app::find_submissions(call.caller(),
                              {.author = call.person(), .newest_first = true, .limit = 1})
            .reports;
    chosen = last.empty() ? "" : last[0].language;
  }
  Json languages = Json::array();
  for (const Language& language : call.config().languages) {
    if (!app::can_grade(call.caller(), language) || !policy.takes(language.id)) continue;
    if (refusal_to_take(call.config(), problem, language)) continue;
    languages.push_back({{"id", language.id},
                         {"name", language.name},
                         {"extension", language.extensions.at(0)},
                         {"selected", language.id == chosen}});
  }
  const auto is_chosen = [](const Json& one) { return one["selected"].get<bool>(); };
  if (languages.size() > 1 && std::none_of(languages.begin(), languages.end(), is_chosen)) {
    languages.insert(
        languages.begin(),
        Json{{"id", ""}, {"name", "Choose one…"}, {"extension", ""}, {"selected", true}});
  }
  return languages;
}

/// What a submission from the page counts for. With nothing set, it is practice.
struct ChosenEvent {
  std::optional<EventRef> ref;
  std::optional<Assignment> assignment;
  std::optional<Participation> contest;

  Policy policy() const {
    return assignment ? assignment->event.policy : contest ? contest->contest.policy : Policy();
  }
};

/// The one that the form or the address names, else the first that counts work on the problem.
ChosenEvent chosen_event(const Call& call, const app::VisibleProblem& entry, const Draft& draft) {
  std::string name = entry.events.empty() ? "" : entry.events.front().name;
  if (call.query.has("to")) name = call.query["to"];
  name = draft.to.value_or(name);
  if (name.empty()) return {};
  try {
    const EventRef event = app::find_event(call.caller(), name);
    if (event.is_contest()) {
      Participation part = app::find_contest(call.caller(), event.id);
      app::problem_in(part, entry.problem->id);
      return {.ref = event, .contest = std::move(part)};
    }
    Assignment assignment = app::find_assignment(call.caller(), event.id);
    app::problem_in(assignment, entry.problem->id);
    return {event, std::move(assignment)};
  } catch (const InputError&) {
    // A form that is shown again must not lose its source to this.
    if (!draft.to) throw;
    return {};
  }
}

std::string what_it_counts_for(const Participation& part, const std::string& label, Timestamp now) {
  if (part.jury && !part.team) return "You are on the jury, so this is on no board.";
  if (part.team && part.team->disqualified) return "You are disqualified, so this earns no rank.";
  return part.phase_at(now) == Phase::over
             ? "The time is up: this is upsolving, and changes no rank."
             : fmt::format("This counts for problem {} of {}.", label, part.contest.title);
}

/// Says what a submission will count for, and links to the other choices.
void add_destinations(const Call& call, const app::VisibleProblem& entry, const ChosenEvent& chosen,
                      Json& view) {
  const std::string& id = entry.problem->id;
  view["to"] = name_of(chosen.ref);
  if (const auto& assignment = chosen.assignment) {
    view["assignment"] = assignment_view(call, *assignment, app::require_user(call.actor).id);
    view["assignment"]["cost"] =
        app::capabilities(call.caller(), assignment->ref()).see_work
            ? ""
            : app::cost_of_handing_in(call.caller(), *assignment, id, call.person()).message;
  }
  if (const auto left =
          app::tries_left(call.caller(), id_of(chosen.ref), chosen.policy(), call.person(), id)) {
    view["tries_left"] = fmt::format("You have {} left.", *left);
  }
  if (const auto& part = chosen.contest) {
    add_contest_bar(call, *part, view);
    // After the end, an address that names no contest is for practice.
    view["contest"]["source"] = problem_url(id) + "?to=" + url_encoded(part->contest.name);
    view["contest"]["best"] = best_groups_view(view, id);
    view["contest"]["counts_for"] =
        what_it_counts_for(*part, app::problem_in(*part, id).label, call.request().arrived_at);
  }
  std::vector<std::string> names(entry.events.size());
  std::ranges::transform(entry.events, names.begin(), &EventRef::name);
  if (entry.may.practise) names.emplace_back();
  std::erase(names, name_of(chosen.ref));
  view["has_choice"] = !name_of(chosen.ref).empty() || !names.empty();
  for (const std::string& name : names) {
    view["others"].push_back({{"label", name.empty() ? "practice" : name},
                              {"url", problem_url(id) + "?to=" + url_encoded(name)}});
  }
}

Response problem_page(const Call& call, const app::VisibleProblem& entry, const Draft& draft,
                      Json view, int status = 200) {
  const Problem& problem = *entry.problem;
  Json about = problem_view(call, entry);
  add_statement(about, problem);
  about["task"] = task_view(call.config(), problem);
  about["best"] = best_score_view(app::own_scores(call.caller(), {entry}).front());
  const ChosenEvent event = chosen_event(call, entry, draft);
  const std::optional<Assignment>& assignment = event.assignment;
  add_destinations(call, entry, event, view);
  if (event.contest) about.update(window_view(call, {}));
  if (assignment) {
    about.update(
        window_view(call, window_for(assignment->event, app::require_user(call.actor).id)));
    about["points"] = json_number(app::problem_in(*assignment, problem.id).points);
  }
  SubmissionFilter recent{
      .problem = problem.id, .author = call.person(), .newest_first = true, .limit = 5};
  if (assignment && assignment->event.teams.contains(call.person())) recent.author.reset();
  for (const Report& report : app::find_submissions(call.caller(), recent, event.ref).reports) {
    about["has_recent"] = true;
    about["recent"].push_back(submission_row_view(report));
  }
  view["problem"] = std::move(about);
  view["has_maths"] = true;
  view["has_samples"] = has_samples(problem);
  view["has_unit_tests"] = problem.task.declared().has_test_code;
  view["has_code"] = true;
  view["has_editor"] = problem.task.declared().runs_program;
  const std::string& text = draft.tabs.empty() ? draft.text : draft.tabs.front().bytes;
  view["source"] = text;
  view["shown"] = text_digest(text);
  view["files"] = draft.tabs.empty() ? "" : to_be_saved(draft).text;
  if (!draft.tabs.empty()) view["first_tab"] = harmless_line(draft.tabs.front().name);
  view["first_name"] = problem.hand_in.empty() ? "" : problem.hand_in.front();
  view["draft_version"] = draft.version;
  view["input"] = draft.input;
  view["source_limit"] = format_bytes(problem.source_limit.value_or(call.config().source_limit));
  view["source_bytes"] = problem.source_limit.value_or(call.config().source_limit);
  view["languages"] = languages_view(call, draft.language, problem, event.policy());
  return page(call, "problem", problem.title, std::move(view), status);
}

Response refuse_draft(const Call& call, const app::VisibleProblem& entry, const Draft& draft,
                      const std::exception& error) {
  const Refusal refusal = refusal_for(call, error);
  return problem_page(call, entry, draft, {{"error", as_sentence(refusal.message)}},
                      refusal.status);
}

/// A problem that asks for several files starts with a tab for each, filled from its starter code.
void open_required_files(const Config& config, const Problem& problem, Draft& draft) {
  if (problem.hand_in.size() < 2) return;
  std::vector<SourceFile>& tabs = draft.tabs;
  for (const std::string& name : problem.hand_in) {
    tabs.push_back({name, ""});
    for (const Language& language : config.languages) {
      if (draft.language.empty() && language.takes(name)) draft.language = language.id;
    }
    for (const auto& [language, files] : problem.starters) {
      const auto starter = std::ranges::find(files, name, &SourceFile::name);
      if (starter != files.end()) tabs.back().bytes = text_or_bytes(starter->bytes);
    }
  }
}

Response show_problem(Call& call) {
  const app::Caller caller = call.caller();
  const app::VisibleProblem entry = app::visible_problem(caller, call.parts[0]);
  const SavedDraft saved = app::draft_for(caller, entry.problem->id).value_or(SavedDraft{});
  const auto from = whole_number(call.query["from"]);
  Draft draft = draft_of(saved);
  if (!from && draft.tabs.empty() && trimmed(draft.text).empty())
    open_required_files(call.config(), *entry.problem, draft);
  if (!from) return problem_page(call, entry, draft, {});

  const Report report = app::report_of(caller, *from);
  draft.tabs.clear();
  edit_program(draft, app::source_of(caller, *from));
  if (call.query.has("input")) draft.input = app::input_to_retry(report).value_or("");
  Json view{{"replaces_draft", true},
            {"try_at_once", !draft.input.empty()},
            {"draft", code_json(draft_of(saved)).dump()}};
  for (const Cause& cause : report.diagnosis) {
    if (cause.line && !view.contains("marked"))
      view["marked"] = {{"line", *cause.line}, {"file", cause.file.value_or("")}};
  }
  return problem_page(call, entry, draft, std::move(view));
}

Response show_statement_file(Call& call) {
  return statement_file(*app::visible_problem(call.caller(), call.parts[0]).problem, call.parts[1]);
}

Response submit_draft(Call& call) {
  const app::VisibleProblem entry = app::visible_problem(call.caller(), call.parts[0]);
  const Draft draft = draft_of(call);
  try {
    app::Handin handin{entry.problem->id, {{program_of(call, *entry.problem, draft)}}};
    handin.key = call.repeat_key;
    handin.to = app::event_if_named(call.caller(), draft.to.value_or(""));
    const SubmissionId id = app::submit(call.caller(), std::move(handin)).front();
    // Without a fragment of its own, the new address would inherit the form's.
    return redirect(fmt::format("/submissions/{}#", id));
  } catch (const std::exception& error) {
    return refuse_draft(call, entry, draft, error);
  }
}

Response show_trial(const Call& call, const app::VisibleProblem& entry, const Draft& draft,
                    const std::string& main, const Outcome& outcome) {
  try {
    Json trial = trial_view(app::trial_from(outcome), draft.tries_input);
    if (!main.empty()) trial["main_file"] = main;
    return problem_page(call, entry, draft, {{"trial", std::move(trial)}});
  } catch (const std::exception& error) {
    return refuse_draft(call, entry, draft, error);
  }
}

Response try_draft(Call& call) {
  const app::VisibleProblem entry = app::visible_problem(call.caller(), call.parts[0]);
  Draft draft = draft_of(call);
  try {
    Program program = program_of(call, *entry.problem, draft);
    // A browser forgets the chosen file, so its text takes its place in the form.
    if (!std::exchange(draft.chosen, {}).empty()) {
      draft.tabs.clear();
      edit_program(draft, program);
    }
    draft.language = program.language;
    const std::vector<std::string> mains = arranged(call.config(), *entry.problem, program).mains;
    const std::string main = mains.empty() ? "" : harmless_line(mains.front());
    Quota::Ticket ticket = call.shared.trials.take(call.user_name());
    if (!ticket)
      throw HttpError(429, "your last trial is still running; try again in a few seconds");
    auto on_end = [entry, draft, main, ticket = std::move(ticket),
                   answer = call.defer()](const Outcome& outcome) mutable {
      ticket.reset();
      answer([=](Call& waiting) { return show_trial(waiting, entry, draft, main, outcome); });
    };
    app::queue_trial(call.caller(), entry.problem->id, std::move(program), std::move(on_end),
                     draft.tries_input ? std::optional(draft.input) : std::nullopt);
    return answered_later();
  } catch (const std::exception& error) {
    return refuse_draft(call, entry, draft, error);
  }
}

/// Where a reload of a trial's page, or a log-in on the way to it, ends up.
Response back_to_problem(Call& call) {
  return redirect(problem_url(call.parts[0]));
}

}  // namespace

Routes problem_routes() {
  return {{"GET", "/problems/{}", Audience::user, show_problem},
          {"GET", "/problems/{}/files/{}", Audience::user, show_statement_file},
          {"GET", "/problems/{}/inputs/{}", Audience::user, test_input},
          {"GET", "/problems/{}/try", Audience::user, back_to_problem},
          {"POST", "/problems/{}/try", Audience::user, try_draft, &ThreadPools::writes,
           BodySize::source, Repeat::handled},
          {"POST", "/problems/{}/submit", Audience::user, submit_draft, &ThreadPools::submissions,
           BodySize::source, Repeat::handled}};
}

}  // namespace grader::web
