#include "rush.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <span>
#include <thread>

#include "base/error.hpp"

namespace grader::bench {
namespace {

double time_plainly(std::span<const RushedSolution> solutions) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < solutions.size(); i = next++) solutions[i].build_and_run();
  };
  // The mean of the workers' times, so that one that is idle at the end of a half adds nothing.
  std::vector<std::future<double>> workers(std::thread::hardware_concurrency());
  for (auto& worker : workers) worker = std::async(std::launch::async, time_call, work);
  double total = 0;
  for (auto& worker : workers) total += worker.get();
  return total / static_cast<double>(workers.size());
}

void require_as_expected(const nlohmann::json& report, const RushedSolution& solution) {
  const auto was_run = [](const nlohmann::json& test) {
    return test.at("verdict") == "AC" || test.at("verdict") == "WA";
  };
  const nlohmann::json& tests = report.at("tests");
  if (report.at("verdict") != (solution.is_wrong ? "WA" : "AC") ||
      static_cast<std::size_t>(std::count_if(tests.begin(), tests.end(), was_run)) !=
          solution.tests) {
    throw JudgeError("{} was not graded as expected: {}", solution.path.string(), report.dump());
  }
}

}  // namespace

Figure time_rush(const testing::Grader& grader, const std::string& problem,
                 const std::vector<RushedSolution>& solutions) {
  Arguments submit{"submit", problem, "--json"};
  for (const RushedSolution& solution : solutions) submit.push_back(solution.path);
  const std::size_t half = solutions.size() / 2;

  const double before = time_plainly(std::span(solutions).first(half));
  testing::Finished graded;
  const double ours = time_call([&] { graded = grader.run(submit); });
  wait_for_precompiling(grader);
  const double after = time_plainly(std::span(solutions).subspan(half));

  const std::vector<nlohmann::json> reports = graded.lines();
  if (reports.size() != solutions.size()) throw JudgeError("not all were graded: {}", graded.err);
  for (std::size_t i = 0; i < reports.size(); ++i) require_as_expected(reports[i], solutions[i]);
  return {ours, before + after};
}

}  // namespace grader::bench
