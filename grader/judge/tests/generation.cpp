#include "judge/tests/generation.hpp"

#include <algorithm>
#include <atomic>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "judge/run/execution.hpp"
#include "judge/run/test_case.hpp"
#include "judge/tests/added_tests.hpp"
#include "judge/tests/manifest.hpp"

namespace grader {
namespace {

/// The samples, then the plan subtask by subtask, since a subtask may require an earlier one.
std::vector<PlannedTest> tests_in_order(const Problem& problem,
                                        const std::vector<PlannedTest>& plan) {
  std::vector<PlannedTest> tests;
  for (std::size_t i = 1; i <= problem.samples.size(); ++i) {
    tests.push_back({{fmt::format("sample-{}", i), problem.subtasks.front().name, true}});
  }
  for (const Subtask& subtask : problem.subtasks) {
    std::ranges::copy_if(plan, std::back_inserter(tests), [&](const PlannedTest& planned) {
      return planned.test.subtask == subtask.name;
    });
    if (tests.empty() || tests.back().test.subtask != subtask.name) {
      throw ProblemError("{}: the generator plans no test for the group \"{}\"", problem.id,
                         subtask.name);
    }
  }
  std::set<std::string> names;
  for (const PlannedTest& planned : tests) {
    if (names.insert(planned.test.name).second) continue;
    throw ProblemError("{}: two tests are named \"{}\"", problem.id, planned.test.name);
  }
  return tests;
}

void require_valid(ProblemTools& tools, const TestSet& set, const Test& test) {
  if (const auto objection = tools.objection_to(set.input_of(test), test.subtask)) {
    throw ProblemError("{}: the validator refuses the test {}: {}", tools.problem().id, test.name,
                       *objection);
  }
}

void require_solved(ProblemTools& tools, const TestSet& set, const Test& test) {
  const Problem& problem = tools.problem();
  const TestFiles files = set.files_of(test);
  if (needs_answer(problem.checker)) write_answer(tools, files);
  const Build& solution = tools.main_solution();
  const Limits limits = limits_for(tools.judge().config, problem, *solution.language);
  const TestResult result = run_test(tools, solution, {test, files, limits}).result;
  if (result.verdict != Verdict::accepted) {
    throw ProblemError("{}: the main solution gets {} on the test {}: {}", problem.id,
                       code_of(result.verdict), test.name, result.message);
  }
}

/// Counts a set's files as they are written, so that no generator fills the disk.
class SetSize {
 public:
  explicit SetSize(ProblemTools& tools) : tools_(tools) {}

  void add(const fs::path& file) {
    const ArchiveLimits& most = tools_.judge().config.archive_limits;
    if (!fs::exists(file) || (size_ += static_cast<Bytes>(fs::file_size(file))) <= most.size)
      return;
    throw ProblemError("{}: its tests take more than {} ({})", tools_.problem().id,
                       format_bytes(most.size), most.size_origin);
  }

 private:
  ProblemTools& tools_;
  std::atomic<Bytes> size_ = 0;
};

}  // namespace

TestSet generate_tests(ProblemTools& tools, const std::vector<std::string>& question,
                       const fs::path& folder, const OnProgress& on_progress) {
  const Problem& problem = tools.problem();
  if (on_progress) on_progress({.stage = Progress::Stage::generating});
  tools.build_all();
  const std::vector<PlannedTest> plan = tests_in_order(problem, tools.plan(question));
  TestSet set{.folder = folder};
  for (const PlannedTest& planned : plan) set.tests.push_back(planned.test);
  for (const Subtask& subtask : problem.subtasks) fs::create_directories(folder / subtask.name);

  // One program at a time over all the tests, so that the sandbox stays set up for it.
  Cores& cores = tools.judge().cores;
  SetSize size(tools);
  cores.for_each(plan.size(), [&](std::size_t i) {
    const fs::path input = set.input_of(set.tests[i]);
    if (set.tests[i].sample) return write_file(input, problem.samples[i].input);
    tools.write_input(plan[i], input);
    size.add(input);
  });
  cores.for_each(plan.size(), [&](std::size_t i) { require_valid(tools, set, set.tests[i]); });
  for (const Test& added : write_added_inputs(tools, set)) insert_test(set.tests, added);
  std::mutex progress_mutex;
  Progress progress{.stage = Progress::Stage::generating,
                    .total = static_cast<int>(set.tests.size())};
  cores.for_each(set.tests.size(), [&](std::size_t i) {
    require_solved(tools, set, set.tests[i]);
    size.add(set.answer_of(set.tests[i]));
    const std::lock_guard lock(progress_mutex);
    ++progress.done;
    if (on_progress) on_progress(progress);
  });
  set.digest = digest_of(set);
  return set;
}

std::vector<std::string> plan_for_seed(std::uint64_t seed) {
  return {"plan", std::to_string(seed)};
}

}  // namespace grader
