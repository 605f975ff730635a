#include "judge/tasks/driver.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "catalog/arrangement.hpp"
#include "catalog/solution_rules.hpp"
#include "judge/build/makefile.hpp"
#include "judge/run/memory_check.hpp"
#include "judge/unit/building.hpp"

namespace grader {
namespace {

bool mentions(const std::vector<SourceFile>& files, const std::string& word) {
  return std::ranges::any_of(files, [&](const SourceFile& file) {
    return std::ranges::count(identifiers_in(file.bytes), word) > 0;
  });
}

/// A problem that sets no `solution_name` may have a driver that imports another name than
/// "solution". Then a file that has that name keeps it.
std::string stem_beside(const std::vector<SourceFile>& included, const Task& task,
                        const SourceFile& lone) {
  if (!task.solution_name.empty()) return solution_name_of(task);
  const std::string own = fs::path(lone.name).stem().string();
  const auto has_it = [&](const SourceFile& file) {
    return lowercase(fs::path(file.name).stem().string()) == lowercase(own);
  };
  const bool is_meant = is_plain_name(own) && std::ranges::none_of(included, has_it) &&
                        !mentions(included, "solution") && mentions(included, own);
  return is_meant ? own : solution_name_of(task);
}

Build build_with_memory_check(Judge& judge, const Program& solution, const Program& program,
                              BuildOptions options) {
  Build build = judge.builder.build(program, options);
  const Language& language = *build.language;
  if (!build.succeeded) return build;
  if (language.find_profile(memory_profile) == nullptr) {
    if (!options.made) return build;
    // Its Makefile could compile anything.
    return {.language = &language,
            .message = "this problem checks memory, which cannot be done for " + language.name};
  }
  options.profile = memory_profile;
  options.expects_edits = false;
  Build checked = judge.builder.build(program, options);
  if (!checked.succeeded) {
    return {.language = &language,
            .log = checked.log,
            .message = checked.message.empty() ? "it builds, but not with memory checks"
                                               : checked.message};
  }
  build.checked = std::make_shared<CheckedBuild>(
      CheckedBuild{std::move(checked), OwnSource(solution, program, language)});
  return build;
}

}  // namespace

std::string solution_name_of(const Task& task) {
  return task.solution_name.empty() ? "solution" : task.solution_name;
}

Program with_driver(const Config& config, const Problem& problem, Program solution) {
  solution = arranged(config, problem, solution).program;
  const Language& language = config.language(solution.language);
  const std::vector<SourceFile>* included = files_for(config, problem.task.drivers, language);
  if (included == nullptr || included->empty()) return solution;
  if (solution.files.size() == 1) {
    SourceFile& lone = solution.files.front();
    if (problem.hand_in.size() == 1) lone.name = problem.hand_in.front();
    lone.name = stem_beside(*included, problem.task, lone) + language.extensions.front();
    if (!solution.main.empty()) solution.main = lone.name;
  }
  if (problem.task.made && makefile_among(*included) != nullptr)
    std::erase_if(solution.files, [](const SourceFile& own) {
      return is_makefile(fs::path(own.name)) && own.name.find('/') == std::string::npos;
    });
  for (const SourceFile& file : *included) {
    std::erase_if(solution.files, [&](const SourceFile& own) { return own.name == file.name; });
    solution.files.push_back(file);
  }
  // A solution's own choice of where to start would pass the driver by.
  const SourceFile* entry = entry_point_among(*included, language);
  if (entry != nullptr) solution.main = entry->name;
  return solution;
}

Build build_solution(Judge& judge, const Problem& problem, const Program& solution,
                     BuildOptions options) {
  const Language& language = judge.config.language(solution.language);
  if (const auto why = refusal_of_language(judge.config, problem, language)) {
    return {.language = &language, .message = *why};
  }
  if (!problem.task.declared().runs_program) {
    return {.language = &language, .succeeded = true, .outputs = solution.files};
  }
  options.time = problem.compile_time;
  if (problem.task.declared().has_test_code)
    return build_for_unit_tests(judge, problem, arranged(judge.config, problem, solution).program,
                                options);
  options.made = problem.task.made;
  const Program program = with_driver(judge.config, problem, solution);
  return problem.task.check_memory ? build_with_memory_check(judge, solution, program, options)
                                   : judge.builder.build(program, options);
}

}  // namespace grader
