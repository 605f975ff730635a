#include "judge/run/grade.hpp"

#include "base/log.hpp"
#include "dispatch/job_kind.hpp"
#include "dispatch/kinds/grade.hpp"
#include "judge/explain/diagnosis.hpp"
#include "judge/explain/search.hpp"
#include "judge/tests/staleness.hpp"
#include "model/codec.hpp"
#include "model/validation.hpp"
#include "store/queue.hpp"
#include "store/rejudge_previews.hpp"
#include "store/results.hpp"

namespace grader {
namespace {

std::string run_grading(const ClaimedJob& claimed, const JobMeans& means) {
  const Subject& subject = claimed.job.subject;
  return pack(grade(means.judge,
                    {*claimed.problem,
                     claimed.tests,
                     subject.program,
                     subject.all_tests,
                     {means.should_yield, subject.progress}},
                    means.on_progress));
}

Grading checked_grading(const JobResult& result) {
  const auto& [job, kind, problem, tests] = result.claimed;
  const Config& config = result.judge.config;
  auto grading = unpack<Grading>(result.packed, Strings::made_harmless);
  const Language& language = config.language(job.subject.program.language);
  validate(grading, *problem, tests, fingerprint_of(config, *problem, language, tests.digest));
  // A worker's clock may be anywhere.
  grading.graded_at = result.judge.clock.now();
  return grading;
}

Record accept_grading(const JobResult& result) {
  const Job& job = result.claimed.job;
  const SubmissionId id = job.subject.submission;
  Grading grading = checked_grading(result);
  result.feed.publish_missed_tests(id, grading.tests);
  std::string news = fmt::format("submission {} to {}: {}, score {}", id, job.subject.problem,
                                 code_of(grading.verdict), grading.score);
  const Priority next =
      job.priority == Priority::urgent ? Priority::explanation : Priority::rejudge_explanation;
  Record store = record_of_result(result.judge.config, *result.claimed.problem, id,
                                  job.subject.program.language, std::move(grading), next);
  return [store = std::move(store), news = std::move(news)](Database& database) {
    store(database);
    log_info("{}", news);
  };
}

Record give_judge_error(const Job& job, const std::string& cause, Timestamp now) {
  return [id = job.subject.submission, problem = job.subject.problem, cause, now](Database& db) {
    add_result(db, id, {.verdict = Verdict::judge_error, .message = cause, .graded_at = now});
    log_info("submission {} to {}: JE: {}", id, problem, cause);
  };
}

Record record_of_preview(const Job& job, Grading grading) {
  return [id = job.subject.submission, problem = job.subject.problem,
          grading = std::move(grading)](Database& database) {
    save_preview(database, id, grading);
    log_info("submission {} to {}: {}, score {}, as a preview", id, problem,
             code_of(grading.verdict), grading.score);
  };
}

/// A preview reports no progress, since the submission's author must not see it.
std::string run_preview(const ClaimedJob& claimed, const JobMeans& means) {
  return run_grading(claimed, {means.judge, {}, means.pause, means.should_yield});
}

Record accept_preview(const JobResult& result) {
  return record_of_preview(result.claimed.job, checked_grading(result));
}

Record give_up_preview(const Job& job, const std::string& cause, Timestamp now) {
  return record_of_preview(job,
                           {.verdict = Verdict::judge_error, .message = cause, .graded_at = now});
}

}  // namespace

Record record_of_result(const Config& config, const Problem& problem, SubmissionId id,
                        const std::string& language, Grading grading, Priority next) {
  const bool was_run = problem.task.declared().runs_program;
  const bool search =
      was_run && !problem.task.declared().has_test_code && deserves_search(config, grading.verdict);
  const std::optional<Symptoms> symptoms =
      was_run ? symptoms_to_diagnose(config, config.language(language), grading) : std::nullopt;
  return [=, grading = std::move(grading)](Database& database) {
    add_result(database, id, grading);
    if (search) {
      add_job(database, search_kind.name, next, id, symptoms ? pack(*symptoms) : "");
    } else if (symptoms) {
      add_job(database, diagnose_kind.name, next, id, pack(*symptoms));
    }
  };
}

const JobKind preview_kind{.name = preview_kind_name,
                           .needs = JobKind::Needs::tests,
                           .programs = checking_programs,
                           .run = run_preview,
                           .accept = accept_preview,
                           .give_up = give_up_preview};

const JobKind grade_kind{.name = grade_kind_name,
                         .needs = JobKind::Needs::tests,
                         .programs = checking_programs,
                         .run = run_grading,
                         .accept = accept_grading,
                         .give_up = give_judge_error};

}  // namespace grader
