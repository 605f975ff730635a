// The main solution fixes which unit tests there are. A test that another solution's run lacks
// fails.

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "judge/run/execution.hpp"
#include "judge/tasks/driver.hpp"
#include "judge/tasks/task.hpp"
#include "judge/tests/manifest.hpp"
#include "judge/unit/driver_run.hpp"

namespace grader {
namespace {

constexpr std::size_t most_unit_tests = 5000;

/// The last `parts` of its name, fit to be a file's: "test_add[1/2]" gives "test_add-1_2".
std::string name_of_parts(const FoundTest& test, std::size_t parts) {
  const auto count = static_cast<std::ptrdiff_t>(std::min(parts, test.name.size()));
  const std::string whole = join({test.name.end() - count, test.name.end()}, ".");
  std::string name;
  for (const char byte : harmless_line(replaced(replaced(whole, "[", "-"), "]", ""))) {
    const auto code = static_cast<unsigned char>(byte);
    name += code >= 0x80 || std::isalnum(code) != 0 || byte == '-' || byte == '.' ? byte : '_';
  }
  return preview(name.empty() || name.find_first_of(".-") == 0 ? "_" + name : name, 200);
}

/// Gives each test the shortest name that tells it from the others.
std::vector<std::string> distinct_names(const std::vector<FoundTest>& found) {
  constexpr std::size_t most_parts = 4;
  std::map<std::string, int> counts;
  for (const FoundTest& test : found) {
    for (std::size_t parts = 1; parts <= std::min(most_parts, test.name.size()); ++parts)
      ++counts[name_of_parts(test, parts)];
  }
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const FoundTest& test : found) {
    std::size_t parts = 1;
    while (parts <= most_parts && counts[name_of_parts(test, parts)] > 1) ++parts;
    const std::string stem = name_of_parts(test, parts > most_parts ? 1 : parts);
    std::string name = stem;
    for (int copy = 2; !taken.insert(name).second; ++copy) name = fmt::format("{}-{}", stem, copy);
    names.push_back(name);
  }
  return names;
}

class UnitTestLister {
 public:
  explicit UnitTestLister(ProblemTools& tools)
      : tools_(tools),
        problem_(tools.problem()),
        solution_(problem_.main_solution ? tools.main_solution() : empty_solution()),
        limits_(limits_for(tools.judge().config, problem_, *solution_.language)) {}

  TestSet list_into(const fs::path& folder) {
    std::vector<Test> tests = find();
    std::ranges::stable_partition(tests, &Test::sample);
    TestSet set{.folder = folder};
    if (!problem_.main_solution) set.tests = std::exchange(tests, {});
    for (Test& untried : set.tests) untried.checker_flags.emplace_back("anything");
    for (std::span<const Test> rest = tests; !rest.empty();)
      rest = rest.subspan(try_out(rest.first(unit_tests_in_run(rest)), set.tests));
    if (!failed_.empty()) {
      const std::size_t count = failed_.size();
      failed_.resize(std::min<std::size_t>(count, 5));
      refuse(fmt::format("the right solution fails {}: {}", counted(count, "test"),
                         join(failed_, "; ")));
    }
    if (set.tests.empty()) refuse("every test is skipped");
    for (const Test& test : set.tests) {
      if (!test.sample && !says_hidden(file_of(test))) require_kept_apart(test.name, file_of(test));
    }
    fs::create_directories(folder / problem_.subtasks.front().name);
    for (const Test& test : set.tests) {
      write_file(set.input_of(test), sources_.at(test.name));
      write_file(set.answer_of(test), "");
    }
    set.digest = digest_of(set);
    return set;
  }

 private:
  [[noreturn]] void refuse(const std::string& why) const {
    throw ProblemError("{}: {}", problem_.id, why);
  }

  /// Tests can be listed without a right solution, as names that a solution lacks do no harm.
  Build empty_solution() const {
    Judge& judge = tools_.judge();
    Program empty{.language = framework_named(problem_.task.unit.framework).languages.front()};
    for (const std::string& name : problem_.task.unit.solution_files)
      empty.files.push_back({name, "\n"});
    return build_solution(judge, problem_, empty);
  }

  std::vector<Test> find() {
    const DriverRun run = run_driver(tools_, solution_, DriverMode::list, {}, limits_);
    if (run.failure) refuse("the tests cannot be loaded: " + run.failure->message);
    for (const auto& [file, why] : run.events.unusable)
      refuse(harmless_line(fmt::format("{} cannot be loaded: {}", file, preview(why, 400))));
    const std::vector<FoundTest>& found = run.events.found;
    const std::string& framework = framework_named(problem_.task.unit.framework).name;
    if (found.empty()) refuse(framework + " finds no test");
    if (found.size() > most_unit_tests)
      refuse(fmt::format("it has {} tests, and the most is {}", found.size(), most_unit_tests));
    const std::vector<std::string> names = distinct_names(found);
    std::vector<Test> tests;
    for (const FoundTest& test : found) {
      const std::string& name = names.at(tests.size());
      if (!std::isfinite(test.points) || test.points < 0 || test.points > 1e6)
        refuse(fmt::format("the points of {} must be from 0 to 1000000", name));
      const bool hidden =
          test.hidden || std::any_of(test.name.begin(), test.name.end() - 1, says_hidden);
      // The program of the hidden tests lacks it, so it could not even be tried.
      if (hidden && !says_hidden(test.file) && is_compiled()) require_kept_apart(name, test.file);
      sources_[name] = test.source;
      tests.push_back(
          {name, problem_.subtasks.front().name, !hidden, test.points, {test.id, test.file}});
    }
    return tests;
  }

  bool is_compiled() const { return framework_named(problem_.task.unit.framework).is_compiled(); }

  /// A solution in the tests' process could read the file during a shown test, and print it.
  void require_kept_apart(const std::string& name, const std::string& file) const {
    if (!problem_.task.unit.same_process && !is_compiled()) return;
    throw ExposedHiddenTest(
        "{}: solutions share the tests' process, and could read the hidden test {} in {}; move it "
        "to "
        "a file with \"hidden\" in its name",
        problem_.id, name, harmless_line(file));
  }

  /// Adds those that pass to `passed`, and returns how many it has settled.
  std::size_t try_out(std::span<const Test> tests, std::vector<Test>& passed) {
    const DriverRun run = run_driver(tools_, solution_, DriverMode::learn, tests, limits_);
    std::size_t settled = 0;
    for (Test test : tests) {
      const auto found = run.events.ended.find(driver_id_of(test));
      const bool ended = found != run.events.ended.end();
      const bool stopped = run.failure && (!ended || run.events.started == found->first);
      if (stopped && settled > 0) break;
      ++settled;
      if (stopped)
        refuse(fmt::format("the right solution fails {}: {}", test.name, run.failure->message));
      const auto unusable = run.events.unusable.find(file_of(test));
      TestEnd end{.message = unusable != run.events.unusable.end()
                                 ? unusable->second
                                 : "its name changes from run to run"};
      if (ended) end = found->second;
      if (end.status == TestEnd::Status::passed && end.credit == 1) {
        test.checker_flags.insert(test.checker_flags.end(), end.needs.begin(), end.needs.end());
        passed.push_back(std::move(test));
      } else if (end.status != TestEnd::Status::skipped) {
        failed_.push_back(
            fmt::format("{}: {}", test.name, harmless_line(preview(end.message, 300))));
      }
    }
    return settled;
  }

  ProblemTools& tools_;
  const Problem& problem_;
  const Build solution_;
  const Limits limits_;
  std::map<std::string, std::string> sources_;
  std::vector<std::string> failed_;
};

}  // namespace

TestSet list_unit_tests(ProblemTools& tools, const std::vector<std::string>& /*question*/,
                        const fs::path& folder, const OnProgress& on_progress) {
  if (on_progress) on_progress({.stage = Progress::Stage::generating});
  return UnitTestLister(tools).list_into(folder);
}

}  // namespace grader
