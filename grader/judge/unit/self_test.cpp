#include "judge/unit/self_test.hpp"

#include "base/error.hpp"
#include "base/temp_folder.hpp"
#include "base/unicode.hpp"
#include "judge/tasks/task.hpp"
#include "judge/unit/build_steps.hpp"
#include "judge/unit/driver_run.hpp"

namespace grader {

Finding examine_framework(Judge& judge, const Framework& framework, bool deep) try {
  const Language& language = judge.config.language(framework.languages.front());
  if (framework.package.empty()) {
    return {framework.id, Finding::State::ok,
            framework.name + " comes with each problem, and is tested as that is imported"};
  }
  if (!is_installed(language) || !is_installed(framework)) {
    return {framework.id, Finding::State::missing, framework.name + " is not installed",
            "install the package " + framework.package};
  }
  const TempFolder folder = judge.workspace.new_folder();
  // Building a driver takes seconds.
  if (framework.is_compiled() && !deep) {
    const Compilation check =
        BuildSteps(judge, framework)
            .run({.arguments = {"check"}, .limits = judge.config.compile_limits}, folder / "check");
    if (!check.succeeded) throw JudgeError("{}{}", check.message, preview(check.log, 500));
    return {framework.id, Finding::State::ok,
            fmt::format("{} loads in the sandbox (package {})", framework.name, framework.package)};
  }
  const SourceFile& solution = framework.self_test_solution;
  Problem problem;
  problem.id = "its self-test";
  problem.time_limit = std::chrono::seconds(10);
  problem.memory_limit = 256 * mib;
  problem.subtasks.push_back({.name = "all", .max_score = 100});
  problem.main_solution = Program{solution.name, language.id, {solution}};
  problem.task.kind = Task::Kind::unit_tests;
  problem.task.scratch = 16 * mib;
  problem.task.unit = {framework.id, framework.self_test, {solution.name}};
  ProblemTools tools(judge, problem);
  list_unit_tests(tools, {}, folder.path(), {});
  return {framework.id, Finding::State::ok,
          fmt::format("{} runs unit tests (package {})", framework.name, framework.package)};
} catch (const std::exception& error) {
  return {framework.id, Finding::State::failed, harmless_line(error.what()),
          "install the package " + framework.package + " again"};
}

}  // namespace grader
