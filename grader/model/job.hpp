#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/fields.hpp"
#include "model/program.hpp"
#include "model/report.hpp"

namespace grader {

using JobId = std::int64_t;

/// The queue serves a priority only while those before it have no job. The numbers are stored.
enum class Priority {
  urgent = 0,  ///< Someone waits for it: a first grading, or a trial.
  explanation = 1,
  rejudge = 2,
  rejudge_explanation = 3,
  upkeep = 4,  ///< It changes the daemon's own files, so the daemon does it, beside the workers.
};

/// Whether jobs of this priority pause whenever an urgent one needs their worker.
inline bool is_pausable(Priority priority) {
  return priority == Priority::explanation || priority == Priority::rejudge_explanation;
}

/// The kind of job that gives a submission its result.
inline constexpr std::string_view grade_kind_name = "grade";

/// What a job works on. Each kind uses the fields that it needs.
struct Subject {
  std::string problem;
  SubmissionId submission = 0;  ///< 0 if there is none.
  Program program;
  bool all_tests = false;
  std::string options;   ///< Packed, in a type of the kind's own.
  std::string progress;  ///< What earlier attempts had done when they yielded, also packed.
};
GRADER_FIELDS(Subject, problem, submission, program, all_tests, options, progress);

/// One attempt at one piece of work.
struct Job {
  JobId id = 0;  ///< Never used again.
  std::int64_t attempt = 0;
  std::string kind;
  Priority priority = Priority::urgent;
  int failures = 0;       ///< Earlier attempts that ended in a fault of the judge.
  int interruptions = 0;  ///< Earlier attempts whose process died.
  Subject subject;
  bool is_charged = false;  ///< As JobKind::is_charged.
};

/// How an attempt ended.
struct Outcome {
  enum class End {
    finished,
    given_back,     ///< It was cut short, through nobody's fault.
    passing_fault,  ///< The judge was at fault, so another try may help.
    lasting_fault,  ///< The problem is at fault, so another try cannot help.
    refused,        ///< What was asked for cannot be done.
    expired,        ///< No worker took it in time.
    yielded,        ///< It made way for another job. The result is its progress.
    machine_busy,   ///< Its time could not be judged, so it should wait.
  };

  End end = End::finished;
  std::string cause;   ///< Describes a fault or a refusal.
  std::string result;  ///< Packed, in a type of the kind's own.
};

/// "submission 7 (search)", for the log.
std::string describe(const Job& job);

}  // namespace grader
