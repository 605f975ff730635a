#pragma once

#include <string>

#include "model/program.hpp"
#include "model/report.hpp"

namespace grader {

/// One attempt at one piece of work on a submission.
struct Job {
  enum class Work { grade, search };

  SubmissionId submission = 0;
  std::int64_t attempt = 0;  ///< Never repeats for a submission, across searches and rejudges.
  Work work = Work::grade;
  bool rejudge = false;
  int failures = 0;       ///< Earlier attempts that ended in a fault of the judge.
  int interruptions = 0;  ///< Earlier attempts whose process died.
  std::string problem;
  Program program;
  bool all_tests = false;
};

}  // namespace grader
