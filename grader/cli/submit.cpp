#include "cli/submit.hpp"

#include <algorithm>
#include <cstdlib>

#include <nlohmann/json.hpp>
#include <pwd.h>
#include <unistd.h>

#include "app/courses/courses.hpp"
#include "app/events.hpp"
#include "app/submissions/submissions.hpp"
#include "app/submissions/submitting.hpp"
#include "app/typed.hpp"
#include "base/error.hpp"
#include "catalog/program_files.hpp"
#include "catalog/solution_rules.hpp"
#include "cli/status_line.hpp"
#include "cli/typed_names.hpp"
#include "cli/waiting.hpp"
#include "dispatch/follow.hpp"
#include "model/json.hpp"

namespace grader {
namespace {

std::string login_name() {
  if (const passwd* account = ::getpwuid(::geteuid())) return account->pw_name;
  const char* name = std::getenv("USER");
  return name != nullptr && *name != '\0' ? name : fmt::format("user-{}", ::geteuid());
}

Report follow_and_print(Context& context, const SubmitOptions& options, SubmissionId id) {
  TextStyle style = context.style();
  style.every_test = options.all_tests;
  StatusLine status;
  status.show("Waiting");
  OnProgress on_progress;
  if (status.visible()) on_progress = [&](const Progress& step) { status.show(step); };
  follow(context.service(), context.database(), id, Until::verdict, on_progress);
  status.clear();
  Report report = app::report_of(context.caller(), id);
  if (!context.json()) print(report_text(report, style));
  if (report.searching && !options.no_explain) {
    status.show("Looking for the cause");
    follow(context.service(), context.database(), id, Until::explanation);
    status.clear();
    report = app::report_of(context.caller(), id);
  }
  context.json() ? print_json(report) : print(explanations_text(report, style));
  if (context.json() && report.grading && report.grading->verdict == Verdict::judge_error) {
    print_note("grader: " + report.grading->message);
  }
  return report;
}

ExitCode submit_here(Context& context, const SubmitOptions& options) {
  const Config& config = context.config();
  const auto problem = typed_problem(context, "submit", options.problem);
  require_files(options);
  app::Handin handin{
      .problem = problem->id, .all_tests = options.all_tests, .will_wait = !options.no_wait};
  if (options.to) handin.to = app::find_event(context.caller(), *options.to);
  std::optional<Timestamp> at;
  if (options.at)
    at = app::typed_time(context.caller(), *options.at, "--at",
                         app::zone_of(context.caller(), handin.to));
  for (const std::string& file : options.files) {
    const bool is_zipped = options.read_zip && has_zip_name(file) && !fs::is_directory(file);
    handin.solutions.push_back(
        {is_zipped ? make_solution(config, *problem, fs::path(file).filename().string(),
                                   options.read_zip(context, file), options.language)
                   : read_solution(config, *problem, file, options.language),
         std::nullopt, at});
  }
  const app::Author author =
      app::author_named(context.caller(), handin.to, options.user ? *options.user : login_name());
  for (app::Solution& solution : handin.solutions) solution.author = author;
  const std::vector<SubmissionId> ids = app::submit(context.caller(), std::move(handin));
  if (options.no_wait) {
    print_queued(context, ids);
    return ExitCode::done;
  }
  // One solution cannot keep every core busy while it is built.
  if (ids.size() > 1) wait_for_all(context, ids, "Grading", Until::verdict);
  ExitCode code = ExitCode::done;
  for (const SubmissionId id : ids) {
    if (id != ids.front() && !context.json()) print("\n");
    code = worst_of(code, follow_and_print(context, options, id));
  }
  return code;
}

}  // namespace

ExitCode worst_of(ExitCode so_far, const Report& report) {
  if (!report.grading || report.grading->verdict == Verdict::accepted) return so_far;
  const bool our_fault = report.grading->verdict == Verdict::judge_error;
  return std::max(so_far, our_fault ? ExitCode::our_fault : ExitCode::rejected);
}

void require_files(const SubmitOptions& options) {
  if (options.files.empty())
    throw InputError("name a FILE too, as in `grader submit {} my.cpp`", options.problem);
  for (const std::string& file : options.files) require_file(file);
}

Command plain_submit_command(const std::shared_ptr<SubmitOptions>& options) {
  return {
      .name = "submit",
      .summary = "Grade solutions and print their reports",
      .parameters = {{"PROBLEM", &options->problem, "See `grader problems`", "", true},
                     {"FILE", &options->files, "A source file, or a folder or zip as one solution"},
                     {"--user", &options->user, "Whose it is; your login name by default", "NAME"},
                     {"--to", &options->to, "COURSE/NAME or CONTEST; else it is practice", "EVENT"},
                     {"--at", &options->at, "When it was handed in, if not now", "TIME"},
                     {"--language", &options->language, "If the extension does not tell", "ID"},
                     {"--all", &options->all_tests,
                      "Go on past a failed test, and show every test"},
                     {"--no-wait", &options->no_wait, "Only queue it, for the daemon"},
                     {"--no-explain", &options->no_explain,
                      "Do not wait for the failing input and the diagnosis"}},
      .run = [options](Context& context) { return submit_here(context, *options); }};
}

}  // namespace grader
