#include "app/courses/exams/collecting.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "app/audit.hpp"
#include "app/daemon_backend.hpp"
#include "app/events.hpp"
#include "app/submissions/drafts.hpp"
#include "app/submissions/submitting.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "catalog/solution_rules.hpp"
#include "contest/exam.hpp"
#include "judge/explain/hints.hpp"
#include "store/assignments.hpp"
#include "store/full/sittings.hpp"
#include "store/submissions.hpp"

namespace grader::app {
namespace {

/// Leaves time for requests that arrived before the end, and are still on their way to the disk.
constexpr auto collecting_delay = std::chrono::seconds(2);

std::vector<SourceFile> files_of_draft(const Config& config, const SavedDraft& draft) {
  if (draft.has_files) return tabs_of(draft);
  return {{"solution" + config.language(draft.language).extensions.at(0), draft.text}};
}

/// For text whose language was never chosen. Of the languages that are taken, one that the text
/// does not contradict comes first, and then the student's latest.
std::string likeliest_language(const Caller& caller, const Policy& policy, const Problem& problem,
                               PersonId student, const std::string& text) {
  const Config& config = caller.config();
  const auto last =
      list_submissions(caller.database(), {.author = student, .newest_first = true, .limit = 1});
  std::vector<std::string> taken;
  for (const Language& language : config.languages) {
    if (!policy.takes(language.id) || refusal_to_take(config, problem, language)) continue;
    const bool is_latest = !last.empty() && last.front().language == language.id;
    taken.insert(is_latest ? taken.begin() : taken.end(), language.id);
  }
  for (const std::string& language : taken) {
    const Program program{.language = language,
                          .files = files_of_draft(config, {.language = language, .text = text})};
    if (language_hint(config, program).empty()) return language;
  }
  return taken.empty() ? "" : taken.front();
}

bool is_last_submission(Database& database, const ExamDraftKey& key, const Program& program,
                        Timestamp end) {
  const auto text_of = [](const SourceFile& file) { return trimmed(file.bytes); };
  for (const Report& report : list_submissions(database, {.problem = key.problem,
                                                         .author = key.student,
                                                         .newest_first = true,
                                                         .event = key.exam})) {
    if (report.submitted_at > end) continue;
    const Program last = load_program(database, report.id);
    return last.language == program.language &&
           std::ranges::equal(last.files, program.files, {}, text_of, text_of);
  }
  return false;
}

/// Nothing if there is nothing new to hand in. Throws InputError if it would be refused.
std::optional<Program> program_to_collect(const Caller& caller, const Assignment& exam,
                                          const ExamDraftKey& key, const Problem& problem,
                                          const SavedDraft& draft, Timestamp end) {
  std::vector<SourceFile> files = files_of_draft(caller.config(), draft);
  if (std::ranges::all_of(files, [](auto& file) { return trimmed(file.bytes).empty(); }))
    return std::nullopt;
  const std::string name = files.size() == 1 ? fs::path(files[0].name).filename().string()
                                             : counted(files.size(), "file");
  Program program = make_solution(caller.config(), problem, name, std::move(files), draft.language);
  if (is_last_submission(caller.database(), key, program, end)) return std::nullopt;
  require_taken(caller.config(), problem, program);
  const Policy& policy = exam.event.policy;
  if (!policy.takes(program.language)) throw InputError("the exam does not take its language");
  if (tries_left(caller, key.exam, policy, key.student, key.problem) == 0)
    throw InputError("no try was left");
  return program;
}

void collect_draft(const Caller& caller, const ExamDraftKey& key) {
  Database& database = caller.database();
  const Assignment exam = load_assignment(database, key.exam, key.student);
  const auto end = end_of_sitting(exam.event, key.student);
  // Staff may just have given more time.
  if (end && caller.arrived_at <= *end) return;
  auto draft = take_exam_draft(database, key);
  if (!draft || !end ||
      std::ranges::count(exam.event.problems, key.problem, &EventProblem::id) == 0)
    return;
  // A problem that cannot be read is the judge's fault, so the draft waits for it.
  const auto problem = caller.catalog().problem(key.problem);
  const std::string whose =
      fmt::format("the draft of {} for {} in {}", load_user(database, key.student).name,
                  key.problem, exam.path());
  const bool lacks_language = draft->language.empty() && !draft->has_files;
  if (lacks_language)
    draft->language =
        likeliest_language(caller, exam.event.policy, *problem, key.student, draft->text);
  std::optional<Program> program;
  try {
    program = program_to_collect(caller, exam, key, *problem, *draft, *end);
  } catch (const InputError& refusal) {
    audit(caller, "exam.collect", fmt::format("did not hand in {}: {}", whose, refusal.what()));
  }
  if (!program) return;
  const NewSubmission submission{
      key.problem, key.student, std::move(*program), false, std::max(*end, draft->saved_at),
      key.exam};
  const SubmissionId id = add_submissions(database, {submission}).front();
  note_collected(database, key.exam, id);
  audit(caller, "exam.collect",
        fmt::format("handed in {} as submission {}{}", whose, id,
                    lacks_language ? ", with no language chosen, as " + draft->language : ""));
}

}  // namespace

void collect_drafts(Backend& backend) {
  static Trouble trouble;
  const Caller caller{backend, {.is_operator = true}, backend.judge().clock.now()};
  Assignment exam;
  for (const ExamDraftKey& key : list_exam_drafts(caller.database())) {
    try {
      if (exam.id != key.exam) exam = load_assignment(caller.database(), key.exam);
      const auto end = end_of_sitting(exam.event, key.student);
      if (end && caller.arrived_at <= *end + collecting_delay) continue;
      atomically(caller, [&] { collect_draft(caller, key); });
      announce_work(caller);
    } catch (const InputError& error) {
      trouble.warn(fmt::format("drafts of an exam wait to be handed in: {}", error.what()));
    }
  }
}

std::jthread keep_collecting_drafts(Service& service) {
  return std::jthread([&service](const std::stop_token& stop) {
    DaemonBackend backend(service);
    for (Trouble trouble; !stop.stop_requested(); Signal().wait(0, std::chrono::seconds(1), stop)) {
      try {
        collect_drafts(backend);
      } catch (const std::exception& error) {
        trouble.warn(fmt::format("cannot hand in the drafts of an exam: {}", error.what()));
      }
    }
  });
}

}  // namespace grader::app
