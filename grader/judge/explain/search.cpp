#include "judge/explain/search.hpp"

#include <algorithm>
#include <map>
#include <span>

#include <fcntl.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/temp_folder.hpp"
#include "judge/explain/shrinking.hpp"
#include "judge/run/execution.hpp"
#include "judge/tasks/driver.hpp"

namespace grader {
namespace {

bool shows_mistake(Verdict verdict) {
  return verdict == Verdict::wrong_answer || verdict == Verdict::runtime_error;
}

/// The validator must vouch for a new input, and the main solution for its answer.
bool can_shrink(const Problem& problem) {
  return problem.validator && problem.main_solution && problem.task.declared().has_output;
}

class Search {
 public:
  Search(Judge& judge, const Problem& problem, const Program& program,
         const std::function<bool()>& pause)
      : tools_(judge, problem),
        solution_(build_solution(judge, problem, program)),
        limits_(limits_for(judge.config, problem, *solution_.language)),
        folder_(judge.workspace.new_folder()),
        pause_(pause),
        clock_(judge.clock) {}

  std::optional<Counterexample> run(const TestSet& tests) {
    if (!solution_.succeeded) return std::nullopt;
    std::vector<PlannedTest> plan;
    if (tools_.problem().generator) plan = tools_.plan({"small"});
    if (!plan.empty() || can_shrink(tools_.problem())) tools_.build_all();
    deadline_ = clock_.ticks() + tools_.judge().config.search_time;
    if (plan.empty()) return try_tests(tests);
    // Batches keep the sandbox set up for one program; the first are small, as most searches are.
    std::span<const PlannedTest> rest = plan;
    for (std::size_t size = 4; !rest.empty() && !over_;
         size = std::min<std::size_t>(2 * size, 32)) {
      const auto batch = rest.first(std::min(size, rest.size()));
      if (auto found = try_batch(batch)) return found;
      rest = rest.subspan(batch.size());
    }
    return std::nullopt;
  }

 private:
  bool may_go_on() {
    const auto paused_at = clock_.ticks();
    over_ = over_ || paused_at >= deadline_ || (pause_ && !pause_());
    deadline_ += clock_.ticks() - paused_at;
    return !over_;
  }

  TestFiles files_of(std::size_t slot) const {
    return {folder_ / fmt::format("{}.in", slot), folder_ / fmt::format("{}.ans", slot)};
  }

  std::optional<Counterexample> try_batch(std::span<const PlannedTest> batch) {
    for (std::size_t i = 0; i < batch.size() && may_go_on(); ++i) {
      tools_.write_input(batch[i], files_of(i).input);
    }
    if (needs_answer(tools_.problem().checker)) {
      for (std::size_t i = 0; i < batch.size() && may_go_on(); ++i) {
        write_answer(tools_, files_of(i));
      }
    }
    for (std::size_t i = 0; i < batch.size() && may_go_on(); ++i) {
      if (auto found = try_input(batch[i].test, files_of(i))) return found;
    }
    return std::nullopt;
  }

  std::optional<Counterexample> try_tests(const TestSet& set) {
    std::multimap<std::uintmax_t, const Test*> by_size;
    for (const Test& test : set.tests) by_size.emplace(fs::file_size(set.input_of(test)), &test);
    for (const auto& sized : by_size) {
      const Test* test = sized.second;
      if (!may_go_on()) break;
      auto found = mistake_on(*test, set.files_of(*test));
      if (!found) continue;
      if (sized.first > largest_to_shrink || test->setup != TestSetup{}) return found;
      std::string input = read_file(set.input_of(*test));
      const auto next_case = [&] {
        return may_go_on() ? std::optional(case_of(*test, files_of(0))) : std::nullopt;
      };
      shrink_failure(tools_, solution_, "", next_case, input, *found);
      return found;
    }
    return std::nullopt;
  }

  TestCase case_of(const Test& test, const TestFiles& files) const {
    Limits limits = limits_;
    limits.wall_time = std::clamp(deadline_ - clock_.ticks(), Duration(1000), limits.wall_time);
    return {.test = test, .files = files, .limits = limits, .provisional = true};
  }

  std::optional<Counterexample> mistake_on(const Test& test, const TestFiles& files) {
    const auto found = failure_on(tools_, solution_, case_of(test, files));
    return found && shows_mistake(found->verdict) ? found : std::nullopt;
  }

  std::optional<Counterexample> try_input(const Test& test, const TestFiles& files) {
    auto found = mistake_on(test, files);
    if (!found) return std::nullopt;
    // Only an input that is shown need be validated.
    if (const auto objection = tools_.objection_to(files.input)) {
      log_warning("{}: the validator refuses the small input {}: {}", tools_.problem().id,
                  test.name, *objection);
      return std::nullopt;
    }
    return found;
  }

  ProblemTools tools_;
  const Build solution_;
  const Limits limits_;
  const TempFolder folder_;
  const std::function<bool()>& pause_;
  const Clock& clock_;
  Duration deadline_{};
  bool over_ = false;
};

}  // namespace

std::optional<Counterexample> failure_on(ProblemTools& tools, const Build& solution,
                                         const TestCase& test_case) {
  TestResult result = run_test(tools, solution, test_case).result;
  if (result.verdict == Verdict::accepted || !result.evidence) return std::nullopt;
  return Counterexample{result.verdict, std::move(result.message), std::move(*result.evidence)};
}

void shrink_failure(ProblemTools& tools, const Build& solution, const std::string& subtask,
                    const std::function<std::optional<TestCase>()>& next_case, std::string& input,
                    Counterexample& failure) {
  // Only a WA or an RTE is shrunk. Shrinking a time-out would end in a test that is barely over the
  // limit, which is unfair.
  if (!can_shrink(tools.problem()) || !shows_mistake(failure.verdict)) return;
  shrink(std::string(input), [&](const std::string& smaller) {
    const std::optional<TestCase> test_case = next_case();
    if (!test_case) return Shrinking::stop;
    const TestFiles& files = test_case->files;
    write_file(files.input, smaller);
    try {
      if (tools.objection_to(files.input, subtask)) return Shrinking::refused;
      write_answer(tools, files);
      // A checker may know of limits that the validator does not.
      const Fd answer = Fd::open(files.answer, O_RDONLY);
      if (!check_output(tools, files, answer, test_case->test).accepted) return Shrinking::refused;
      auto again = failure_on(tools, solution, *test_case);
      // Another verdict may well be another mistake.
      if (!again || again->verdict != failure.verdict) return Shrinking::refused;
      failure = std::move(*again);
      input = smaller;
      return Shrinking::kept;
    } catch (const ProblemError&) {
      return Shrinking::refused;
    }
  });
}

bool deserves_search(const Config& config, Verdict verdict) {
  return shows_mistake(verdict) && config.search_time > Duration::zero();
}

std::optional<Counterexample> find_counterexample(Judge& judge, const Problem& problem,
                                                  const TestSet& tests, const Program& program,
                                                  const std::function<bool()>& pause) {
  const Cores::Busy busy(judge.cores);
  return Search(judge, problem, program, pause).run(tests);
}

}  // namespace grader
