#include "packages/unit/draft.hpp"

#include <algorithm>
#include <chrono>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "judge/build/layout.hpp"
#include "judge/run/grade.hpp"
#include "judge/tasks/task.hpp"
#include "judge/unit/driver_run.hpp"
#include "packages/own_folder.hpp"
#include "packages/yaml_text.hpp"

namespace grader {
namespace {

constexpr std::chrono::seconds unit_timing_limit(20);
constexpr std::chrono::seconds least_unit_limit(2);

std::vector<std::string> names_of_files(const std::vector<SourceFile>& files) {
  std::vector<std::string> names(files.size());
  std::ranges::transform(files, names.begin(), &SourceFile::name);
  return names;
}

void write_unit_problem(const Config& config, const UnitFolder& folder, const fs::path& draft,
                        const ImportOptions& options, const std::optional<Problem>& earlier) {
  const Language& language = config.language(folder.framework->languages.front());
  const auto write = [&](const std::vector<SourceFile>& files, const fs::path& place) {
    if (!files.empty()) write_sources(safely_named(files, language), draft / place);
  };
  write(folder.tests, "tests");
  write(folder.starter, "starter/" + language.id);
  write(folder.given, "include/" + language.id);
  if (!folder.statement.name.empty()) write_sources({folder.statement}, draft);
  std::string yaml =
      fmt::format("title: {}\nkind: unit-tests\nframework: {}\ntime_limit: {}\nmemory_limit: {}\n",
                  yaml_text(folder.title.empty() ? options.id : folder.title), folder.framework->id,
                  yaml_time(options.time_limit.value_or(unit_timing_limit)),
                  yaml_size(options.memory_limit.value_or(256 * mib)));
  if (!earlier || earlier->hidden)
    yaml += fmt::format("hidden: {}\n", !earlier || earlier->hidden.value_or(true));
  if (folder.has_weights_of_zero) yaml += "unscored_tests: optional\n";
  if (folder.solution.empty()) {
    yaml += fmt::format("hand_in: {}\n", yaml_list(folder.hand_in));
  } else {
    const std::string first = safely_named(folder.solution, language).front().name;
    const bool is_lone = folder.solution.size() == 1 && first.find('/') == std::string::npos;
    write(folder.solution, is_lone ? "solutions/accepted" : "solutions/accepted/right");
    yaml +=
        fmt::format("main_solution: {}\n", yaml_text("accepted/" + (is_lone ? first : "right")));
  }
  write_file(draft / "problem.yaml", yaml);
}

TestSet unit_tests_of(Judge& judge, const Problem& problem, const fs::path& folder) {
  ProblemTools tools(judge, problem);
  return list_unit_tests(tools, {}, folder, {});
}

std::string without_id(const ProblemError& error, const Problem& problem) {
  std::string_view message = error.what();
  if (message.starts_with(problem.id + ": ")) message.remove_prefix(problem.id.size() + 2);
  return std::string(message);
}

/// Some tests need the solution in their own process, as those that inherit from its classes do.
TestSet list_apart_if_possible(Judge& judge, Problem& problem, const fs::path& folder,
                               Package& package) {
  try {
    return unit_tests_of(judge, problem, folder);
  } catch (const ProblemError& apart) {
    if (framework_named(problem.task.unit.framework).serve.empty())
      throw InputError("{}", harmless(without_id(apart, problem)));
    set_problem_key(problem.folder, "same_process", "true");
    problem = load_uploaded_problem(judge.config, problem.folder);
    try {
      TestSet tests = unit_tests_of(judge, problem, folder);
      package.notes.push_back(fmt::format(
          "solutions run in the tests' own process, where a determined student could read the "
          "shown tests' files or forge results; when they are kept apart, {}",
          preview(without_id(apart, problem), 200)));
      return tests;
    } catch (const ExposedHiddenTest& together) {
      throw InputError("{}. Otherwise {}", harmless(without_id(apart, problem)),
                       harmless(without_id(together, problem)));
    } catch (const ProblemError& together) {
      throw InputError("{}", harmless(without_id(together, problem)));
    }
  }
}

Duration time_limit_by(Judge& judge, const Problem& problem, const TestSet& tests) {
  Duration limit = least_unit_limit;
  if (!problem.main_solution) return limit;
  for (const TestResult& test : grade(judge, {problem, tests, *problem.main_solution}).tests) {
    if (test.verdict != Verdict::accepted) {
      throw InputError("the right solution passes {} only sometimes: {}", test.name, test.message);
    }
    limit = std::max({limit, 5 * test.cpu_time, test.wall_time});
  }
  return std::chrono::ceil<std::chrono::seconds>(limit);
}

}  // namespace

Problem draft_from_unit_folder(Judge& judge, const UnitFolder& folder, const fs::path& draft,
                               const ImportOptions& options, const std::optional<Problem>& earlier,
                               Package& package) {
  if (!is_installed(*folder.framework, folder.tests))
    throw InputError("{}", not_installed(*folder.framework));
  write_unit_problem(judge.config, folder, draft, options, earlier);
  Problem problem = load_uploaded_problem(judge.config, draft);
  package.format = fmt::format("{}, with {}", folder.format, folder.framework->name);
  const TempFolder listed = judge.workspace.new_folder();
  const TestSet tests = list_apart_if_possible(judge, problem, listed.path(), package);
  package.unit_tests = tests.tests;
  if (!options.time_limit) {
    // A new version keeps a longer limit, so that no verdict changes unasked.
    const Duration limit =
        std::max(time_limit_by(judge, problem, tests), earlier ? earlier->time_limit : Duration());
    set_problem_key(draft, "time_limit", yaml_time(limit));
  }
  package.notes.push_back("students hand in " + join(problem.task.unit.solution_files, ", "));
  if (!folder.given.empty())
    package.notes.push_back("their code can read " + join(names_of_files(folder.given), ", "));
  if (problem.main_solution) {
    package.solutions.emplace_back();
  } else {
    package.notes.emplace_back(
        "it has no right solution, so nothing shows that its tests can be passed here; add one "
        "under solution/");
  }
  return load_uploaded_problem(judge.config, draft);
}

}  // namespace grader
