#include "judge/generation.hpp"

#include <algorithm>
#include <set>

#include <fcntl.h>
#include <nlohmann/json.hpp>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "judge/execution.hpp"
#include "judge/test_case.hpp"

namespace grader {
namespace {

/// The samples, then the plan group by group, since a group may require an earlier one.
std::vector<PlannedTest> tests_in_order(const Problem& problem,
                                        const std::vector<PlannedTest>& plan) {
  std::vector<PlannedTest> tests;
  for (std::size_t i = 1; i <= problem.samples.size(); ++i) {
    tests.push_back({{fmt::format("sample-{}", i), problem.groups.front().name, true}});
  }
  for (const Group& group : problem.groups) {
    std::ranges::copy_if(plan, std::back_inserter(tests), [&](const PlannedTest& planned) {
      return planned.test.group == group.name;
    });
    if (tests.empty() || tests.back().test.group != group.name) {
      throw ProblemError("{}: the generator plans no test for the group \"{}\"", problem.id,
                         group.name);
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
  if (const auto objection = tools.objection_to(set.input_of(test))) {
    throw ProblemError("{}: the validator refuses the test {}: {}", tools.problem().id, test.name,
                       *objection);
  }
}

void require_solved(ProblemTools& tools, const TestSet& set, const Test& test) {
  const Problem& problem = tools.problem();
  const TestFiles files{set.input_of(test), set.answer_of(test)};
  if (needs_answer(problem.checker)) tools.write_answer(files.input, files.answer);
  const Build& solution = tools.main_solution();
  const Limits limits = limits_for(tools.judge().config, problem, *solution.language);
  const TestResult result = run_test(tools, solution, {test, files, limits}).result;
  if (result.verdict != Verdict::accepted) {
    throw ProblemError("{}: the main solution gets {} on the test {}: {}", problem.id,
                       code_of(result.verdict), test.name, result.message);
  }
}

}  // namespace

TestSet generate_tests(ProblemTools& tools, const std::vector<std::string>& question,
                       const fs::path& folder, const OnProgress& on_progress) {
  const Problem& problem = tools.problem();
  if (on_progress) on_progress({.stage = Progress::Stage::generating});
  tools.build_all();
  const std::vector<PlannedTest> plan = tests_in_order(problem, tools.plan(question));
  TestSet set{.folder = folder};
  for (const PlannedTest& planned : plan) set.tests.push_back(planned.test);
  for (const Group& group : problem.groups) fs::create_directories(folder / group.name);

  // One program at a time over all the tests, so that the sandbox stays set up for it.
  Cores& cores = tools.judge().cores;
  cores.for_each(plan.size(), [&](std::size_t i) {
    const fs::path input = set.input_of(set.tests[i]);
    if (set.tests[i].sample) return write_file(input, problem.samples[i].input);
    tools.write_input(plan[i], input);
  });
  cores.for_each(plan.size(), [&](std::size_t i) { require_valid(tools, set, set.tests[i]); });
  std::mutex progress_mutex;
  Progress progress{.stage = Progress::Stage::generating, .total = static_cast<int>(plan.size())};
  cores.for_each(plan.size(), [&](std::size_t i) {
    require_solved(tools, set, set.tests[i]);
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

std::string digest_of(const TestSet& set) {
  Digest digest;
  for (const Test& test : set.tests) {
    digest.add(test.group).add(test.name).add(test.sample ? 1 : 0);
    digest.add(fmt::format("{} {}", test.points, join(test.checker_flags, " ")));
    digest.add(Fd::open(set.input_of(test), O_RDONLY));
    if (fs::exists(set.answer_of(test))) digest.add(Fd::open(set.answer_of(test), O_RDONLY));
  }
  return digest.hex();
}

void write_manifest(const TestSet& set) {
  nlohmann::json tests = nlohmann::json::array();
  for (const Test& test : set.tests) {
    tests.push_back({{"name", test.name}, {"group", test.group}, {"sample", test.sample}});
    if (test.points != 1) tests.back()["points"] = test.points;
    if (!test.checker_flags.empty()) tests.back()["checker_flags"] = test.checker_flags;
  }
  write_file(set.folder / "manifest.json",
             nlohmann::json{{"digest", set.digest}, {"tests", tests}}.dump());
}

TestSet read_manifest(const fs::path& folder) {
  const auto manifest = nlohmann::json::parse(read_file(folder / "manifest.json"));
  TestSet set{.folder = folder, .digest = manifest.at("digest")};
  for (const auto& test : manifest.at("tests")) {
    set.tests.push_back({.name = test.at("name"),
                         .group = test.at("group"),
                         .sample = test.at("sample"),
                         .points = test.value("points", 1.0),
                         .checker_flags = test.value("checker_flags", std::vector<std::string>())});
  }
  return set;
}

}  // namespace grader
