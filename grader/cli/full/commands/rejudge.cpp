#include <set>

#include <nlohmann/json.hpp>

#include "app/contests/rejudging.hpp"
#include "app/events.hpp"
#include "app/submissions/rejudging.hpp"
#include "app/submissions/submissions.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/command_line.hpp"
#include "cli/full/rejudge_preview.hpp"
#include "cli/full/subcommands.hpp"
#include "cli/waiting.hpp"
#include "model/json.hpp"
#include "report/facts.hpp"
#include "report/style.hpp"
#include "report/table.hpp"

namespace grader {
namespace {

struct RejudgeOptions {
  std::vector<std::string> ids;
  std::optional<std::string> problem;
  std::optional<std::string> to;
  bool stale = false;
  bool dry_run = false;
  bool yes = false;
  std::optional<std::int64_t> apply;
  std::optional<std::int64_t> discard;
};

std::string result_text(Verdict verdict, double score, bool colour) {
  return painted(verdict, colour) + " " + format_score(score);
}

nlohmann::json change_json(const Report& report, bool is_new) {
  nlohmann::json object = summary_json(report);
  object["previous"] =
      is_new && !report.history.empty() ? nlohmann::json(report.history.back()) : nlohmann::json();
  object["changed"] = is_new && result_changed(report);
  return object;
}

/// Prints why the judge failed on some previews, and returns their submissions.
std::set<SubmissionId> print_faults(Context& context, RejudgeId rejudge) {
  std::set<SubmissionId> faults;
  if (rejudge == 0) return faults;
  for (const auto& [before, after, fault] : app::previewed_changes(context.caller(), rejudge)) {
    if (after.verdict != Verdict::judge_error) continue;
    print_note(fmt::format("grader: submission {} keeps its result: {}", before.id, fault));
    faults.insert(before.id);
  }
  return faults;
}

ExitCode print_changes(Context& context, const app::StartedRejudge& started) {
  const std::vector<SubmissionId>& ids = started.queued;
  const auto faults = print_faults(context, started.id);
  const bool colour = context.style().colour;
  ExitCode code = faults.empty() ? ExitCode::done : ExitCode::our_fault;
  std::vector<TableRow> rows;
  for (const SubmissionId id : ids) {
    const Report report = app::report_of(context.caller(), id);
    if (context.json()) print_json(change_json(report, !faults.contains(id)));
    if (!report.grading || faults.contains(id)) continue;
    if (report.grading->verdict == Verdict::judge_error) {
      print_note(fmt::format("grader: submission {}: {}", id, report.grading->message));
      code = ExitCode::our_fault;
    }
    if (context.json() || !result_changed(report)) continue;
    const PastResult& before = report.history.back();
    rows.push_back({std::to_string(id), report.user, report.problem,
                    result_text(before.verdict, before.score, colour),
                    result_text(report.grading->verdict, report.grading->score, colour)});
  }
  if (context.json()) return code;
  if (!rows.empty()) {
    print(table_text({{"Id", Align::right}, {"User"}, {"Problem"}, {"Before"}, {"Now"}}, rows,
                     colour));
  }
  print(fmt::format("{} rejudged, {} changed.\n", counted(ids.size(), "submission"), rows.size()));
  return code;
}

/// With --json, every line of standard output is a submission.
void print_preview_of(Context& context, const EventRef& contest) {
  if (!context.json()) return print_rejudge_preview(context, contest);
  wait_for_all(context, app::previewed_submissions(context.caller(), contest.id), "Previewing");
  print_note(fmt::format("A preview waits; see `grader contest rejudge {}`.", contest.name));
}

app::StartedRejudge start(const app::Caller& caller, const RejudgeOptions& options) {
  if (options.apply) {
    const RejudgeId id = app::rejudge_numbered(caller, *options.apply).id;
    return {id, list_previewed(caller.database(), id)};
  }
  app::RejudgeChoice choice{.problem = options.problem, .stale_only = options.stale};
  if (options.to) choice.to = app::find_event(caller, *options.to);
  for (const std::string& id : options.ids) choice.ids.push_back(parse_whole_number(id, "ID"));
  return app::start_rejudge(
      caller, choice, options.dry_run ? app::RejudgeMode::dry_run : app::RejudgeMode::previewed);
}

ExitCode end_dry_run(Context& context, RejudgeId id, bool discard) {
  const bool failed = !print_faults(context, id).empty();
  const app::Preview preview =
      id > 0 ? app::falls_of_rejudge(context.caller(), id) : app::Preview();
  if (id > 0 && discard) app::discard_rejudge(context.caller(), id);
  print_dry_run(context, preview);
  return failed ? ExitCode::our_fault : ExitCode::done;
}

void apply(Context& context, RejudgeId id, bool yes) try {
  perform_agreed(context, actions::action_named("applyPreviews"), {{{"{id}", std::to_string(id)}}},
                 yes);
} catch (const InputError&) {
  if (app::rejudge_numbered(context.caller(), id).is_open())
    print_note(fmt::format("It waits for `grader rejudge --apply {0}` or `--discard {0}`.", id));
  throw;
}

ExitCode rejudge(Context& context, const RejudgeOptions& options) {
  const app::Caller caller = context.caller();
  const bool chooses = !options.ids.empty() || options.problem || options.to || options.stale;
  if ((options.apply && chooses) ||
      (options.discard && (chooses || options.apply || options.dry_run))) {
    throw InputError(
        "--apply and --discard each name a rejudge that waits, and take no conditions");
  }
  if (options.discard) {
    app::discard_rejudge(caller, *options.discard);
    print_news(context.json(), {{"discarded", *options.discard}}, "The old results stand.");
    return ExitCode::done;
  }
  const app::StartedRejudge started = start(caller, options);
  wait_for_all(context, started.queued, "Rejudging", Until::verdict);
  if (options.dry_run) return end_dry_run(context, started.id, !options.apply);
  if (started.id > 0) apply(context, started.id, options.yes);
  wait_for_all(context, started.queued, "Looking for the causes");

  const std::vector<Rejudge> open = app::open_rejudges(caller);
  const auto is_contests = [](const Rejudge& one) { return one.to && one.to->is_contest(); };
  const ExitCode code = started.queued.empty() && std::ranges::any_of(open, is_contests)
                            ? ExitCode::done
                            : print_changes(context, started);
  for (const Rejudge& other : open) {
    if (other.to && is_contests(other)) {
      print_preview_of(context, *other.to);
    } else {
      print_note(
          fmt::format("A rejudge of {0} waits for `grader rejudge --apply {1}` or "
                      "`--discard {1}`.",
                      other.subject, other.id));
    }
  }
  return code;
}

}  // namespace

Command rejudge_command() {
  const auto options = std::make_shared<RejudgeOptions>();
  return {
      .name = "rejudge",
      .summary = "Grade submissions again, and show what changed",
      .examples = R"(
grader rejudge --stale
grader rejudge --problem PROBLEM --dry-run
grader rejudge 7 8)",
      .details =
          "With no ID and no option, it grades everything again. Earlier results are kept.\n"
          "It lists whose points would fall, and at a terminal asks before they do.\n"
          "What a contest ranks is only previewed: see `grader contest rejudge`.",
      .parameters = {{"ID", &options->ids, "Only these submissions"},
                     {"--problem", &options->problem, "Only those to this problem", "P"},
                     {"--to", &options->to, "Only those for this assignment or contest", "EVENT"},
                     {"--stale", &options->stale,
                      "Only those graded on other tests, limits or checkers"},
                     {"--dry-run", &options->dry_run, "Only list whose points or rank would fall"},
                     {"--yes", &options->yes, "Do not ask first at a terminal"},
                     {"--apply", &options->apply, "Go on with a rejudge that waits", "N"},
                     {"--discard", &options->discard, "Drop a rejudge that waits", "N"}},
      .run = [options](Context& context) { return rejudge(context, *options); }};
}

}  // namespace grader
