#include "judge/unit/building.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "catalog/solution_rules.hpp"
#include "judge/build/layout.hpp"
#include "judge/unit/compiled_tests.hpp"

namespace grader {

std::string name_for_tests(const UnitTests& unit, const Program& solution, std::size_t index) {
  const std::string& own = solution.files.at(index).name;
  const std::vector<std::string>& expected = unit.solution_files;
  if (solution.files.size() == 1 && expected.size() == 1) return expected.front();
  const auto is_alike = [&](const std::string& name) {
    const auto has_its_type = [&](const fs::path& each) {
      return each.extension() == fs::path(own).extension();
    };
    if (solution.files.size() == 1 && std::ranges::count_if(expected, has_its_type) == 1)
      return has_its_type(name);
    return lowercase(fs::path(name).filename().string()) ==
           lowercase(fs::path(own).filename().string());
  };
  // A file in another folder counts as the expected one only if nothing else could be meant.
  const bool is_plain = std::ranges::count_if(expected, is_alike) == 1 &&
                        std::ranges::count_if(solution.files, is_alike, &SourceFile::name) == 1;
  return is_plain ? *std::ranges::find_if(expected, is_alike) : own;
}

Build build_for_unit_tests(Judge& judge, const Problem& problem, const Program& solution,
                           const BuildOptions& options) {
  const Language& language = judge.config.language(solution.language);
  const bool is_compiled = framework_named(problem.task.unit.framework).is_compiled();
  Program named = solution;
  for (std::size_t i = 0; i < named.files.size(); ++i)
    named.files[i].name = name_for_tests(problem.task.unit, solution, i);
  if (const auto* given = files_for(judge.config, problem.task.drivers, language)) {
    for (const SourceFile& file : *given) {
      std::erase_if(named.files, [&](const SourceFile& own) {
        return own.name == file.name ||
               (is_compiled && fs::path(own.name).filename() == fs::path(file.name).filename());
      });
      named.files.push_back(file);
    }
  }
  const std::vector<SourceFile> files = safely_named(named.files, language);
  Build build = is_compiled ? build_with_tests(judge, problem, files, options)
                            : judge.builder.build(solution, options);
  if (build.succeeded) build.outputs = files;
  return build;
}

}  // namespace grader
