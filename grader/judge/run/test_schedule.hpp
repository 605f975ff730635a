#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "judge/tasks/task.hpp"
#include "model/problem.hpp"
#include "model/test_set.hpp"

namespace grader {

/// Hands one submission's tests to several threads, and gives the results of running them in order.
///
/// A test that starts before the earlier ones have ended is "ahead": its result is thrown away if
/// one of them fails and skips it. It runs under a cut time limit, and if that is too little, the
/// remaining tests run one at a time. So slow runs, whose timing matters, have no neighbour.
class TestSchedule {
 public:
  /// The tests of one run.
  struct Turn {
    std::size_t index = 0;
    std::size_t count = 1;
    bool ahead = false;
  };

  TestSchedule(const Problem& problem, const TaskRunner& runner, std::span<const Test> tests,
               bool all_tests, std::size_t most_ahead, OnProgress on_progress);

  /// Starts after the tests for which an earlier schedule got these results. They are not reported
  /// again.
  void resume(std::vector<TestResult> earlier);

  /// Waits for tests to run. Nothing once there is no more for this thread to do.
  std::optional<Turn> next(bool borrowed_core);
  /// Takes the results of the turn's first tests. The others are handed out again.
  void finish(const Turn& turn, std::vector<TestResult> results);
  /// Makes every next() return nothing.
  void abandon();

  /// Returns the results in order. If the schedule was abandoned, those of the last tests are
  /// missing.
  std::vector<TestResult> results() && { return std::move(settled_); }

 private:
  void note_failure(const TestResult& result);
  bool skips(std::size_t index) const;
  bool is_free(std::size_t index) const { return !taken_.at(index) && !skips(index); }
  void settle_in_order();

  const Problem& problem_;
  const TaskRunner& runner_;
  const std::span<const Test> tests_;
  const bool all_tests_;
  std::size_t most_ahead_;
  const OnProgress on_progress_;

  std::mutex mutex_;
  std::condition_variable changed_;
  bool abandoned_ = false;
  std::vector<bool> taken_;
  std::vector<std::optional<TestResult>> finished_;
  std::vector<TestResult> settled_;
  std::set<std::string> failed_subtasks_;
  std::set<std::string> ended_subtasks_;
};

}  // namespace grader
