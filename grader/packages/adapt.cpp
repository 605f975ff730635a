#include "packages/adapt.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "catalog/problem_yaml.hpp"
#include "catalog/program_files.hpp"
#include "catalog/solution_rules.hpp"
#include "checkers/checker.hpp"
#include "judge/build/toolchain.hpp"
#include "model/scoring.hpp"
#include "packages/package_folder.hpp"

namespace grader {
namespace {

/// Sets the program's language. Returns nothing if it is in none that is configured, or is not
/// source code.
std::optional<Program> with_language(const Config& config, Program program) {
  std::erase_if(program.files, [](const SourceFile& file) { return !decode_text(file.bytes); });
  try {
    return make_program(config, program.name, program.files, program.language, helper_source_limit);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool has_scripts(const Program& program) {
  return std::ranges::any_of(program.files, [](const SourceFile& file) {
    return file.name == "build" || file.name == "run";
  });
}

void adapt_checker(const Config& config, std::string_view role, std::optional<Program>& program) {
  if (!program) return;
  const std::string name = program->name;
  if (has_scripts(*program)) {
    program = scripted_program(name, program->files);
    return;
  }
  program = with_language(config, *program);
  if (!program) throw InputError("the {} {} is in no single language of this judge", role, name);
  require_installed(config.language(program->language));
}

void adapt_validators(const Config& config, Package& package) {
  std::vector<Program> usable;
  for (const Program& validator : package.validators) {
    const std::optional<Program> program = with_language(config, validator);
    if (program && !has_scripts(validator) && is_installed(config.language(program->language))) {
      usable.push_back(*program);
    } else if (!validator.files.empty()) {
      package.notes.push_back(fmt::format(
          "the input validator {} is not run: it needs a script or a language that is not here",
          validator.name));
    }
  }
  package.validators = std::move(usable);
}

/// `name`, or `name` with a number, so that it is not among those `taken`.
std::string unused_name(const std::string& name, std::set<std::string>& taken) {
  std::string unused = name;
  for (std::size_t number = taken.size() + 1; !taken.insert(unused).second; ++number) {
    const fs::path path = name;
    unused = (path.parent_path() / fmt::format("{}-{}", number, path.filename().string())).string();
  }
  return unused;
}

/// FOLDER/NAME in plain names. A folder of one file becomes that file.
std::string place_for(const ReferenceSolution& reference) {
  const std::vector<SourceFile>& files = reference.program.files;
  const fs::path given = reference.name;
  const fs::path name = files.size() == 1 ? fs::path(files[0].name) : given.filename();
  const std::string folder = plain_name(given.parent_path().string());
  const std::string stem = plain_name(name.stem().string());
  return fmt::format("{}/{}", folder.empty() ? "other" : folder,
                     plain_name((stem.empty() ? "solution" : stem) + name.extension().string()));
}

void adapt_solutions(const Config& config, Package& package) {
  std::vector<PackageSolution> usable;
  std::vector<std::string> foreign;
  std::set<std::string> not_installed;
  std::set<std::string> taken;
  for (PackageSolution& solution : package.solutions) {
    ReferenceSolution& reference = solution.reference;
    const std::optional<Program> program = with_language(config, reference.program);
    if (!program ||
        refusal_of_language(config, package.problem, config.language(program->language))) {
      foreign.push_back(reference.name);
      continue;
    }
    const Language& language = config.language(program->language);
    if (!is_installed(language)) not_installed.insert(language.name);
    reference.program = *program;
    reference.name = unused_name(place_for(reference), taken);
    usable.push_back(std::move(solution));
  }
  package.solutions = std::move(usable);
  if (!foreign.empty()) {
    package.notes.push_back("solutions left out, being in no language that it can take here: " +
                            join(foreign, ", "));
  }
  for (const std::string& name : not_installed) {
    package.notes.push_back(name + " is not installed, so `verify` will skip its solutions");
  }
}

/// The legacy format lets a later tolerance replace an earlier one.
std::vector<std::string> with_last_tolerances(const std::vector<std::string>& flags) {
  std::vector<std::string> kept;
  std::map<std::string, std::string> tolerances;
  for (std::size_t index = 0; index < flags.size(); ++index) {
    const std::string& flag = flags[index];
    if (!flag.starts_with("float_") || index + 1 == flags.size()) {
      kept.push_back(flag);
    } else if (flag == "float_tolerance") {
      tolerances["float_absolute_tolerance"] = tolerances["float_relative_tolerance"] =
          flags[++index];
    } else {
      tolerances[flag] = flags[++index];
    }
  }
  for (const auto& [flag, value] : tolerances) kept.insert(kept.end(), {flag, value});
  return kept;
}

/// Leaves the flags with the checker if all tests have the same, and else with each test.
void gather_flags(Package& package) {
  CheckerSpec& checker = package.problem.checker;
  std::set<std::vector<std::string>> distinct;
  for (PackageSubtask& subtask : package.subtasks) {
    for (PackageTest& test : subtask.tests) {
      std::vector<std::string>& flags = test.stored.checker_flags;
      flags.insert(flags.begin(), checker.flags.begin(), checker.flags.end());
      if (!checker.program) flags = with_last_tolerances(flags);
      distinct.insert(flags);
    }
  }
  for (const std::vector<std::string>& flags : distinct) {
    try {
      if (!checker.program) checkers::find_checker(checker.built_in)->check_flags(flags);
    } catch (const checkers::BadTask& error) {
      throw InputError("the default output validator refuses its flags: {}", error.what());
    }
  }
  checker.flags.clear();
  if (distinct.size() != 1) return;
  checker.flags = *distinct.begin();
  for (PackageSubtask& subtask : package.subtasks) {
    for (PackageTest& test : subtask.tests) test.stored.checker_flags.clear();
  }
}

void name_tests(Package& package) {
  std::set<std::string> subtasks;
  std::set<std::string> tests;
  for (PackageSubtask& subtask : package.subtasks) {
    // A package without samples may still require them, and they cannot fail.
    if (!subtasks.contains("sample")) std::erase(subtask.prerequisites, "sample");
    for (const std::string& needed : subtask.prerequisites) {
      if (subtasks.contains(needed)) continue;
      throw InputError("the group {} requires {}, which is not an earlier group with tests",
                       subtask.name, needed);
    }
    if (!subtasks.insert(subtask.name).second) {
      throw InputError("two groups would both be named {}; rename one", subtask.name);
    }
    const bool weighed = package.problem.checker.scores != CheckerSpec::Scores::never ||
                         subtask.scoring == Scoring::sum;
    for (PackageTest& test : subtask.tests) {
      test.stored.subtask = subtask.name;
      test.stored.name = unused_name(test.stored.name, tests);
      if (subtask.points == 0) test.stored.points = 0;
      if (!weighed) test.stored.points = 1;
    }
  }
}

/// Sets the step to which scores are rounded, unless no score can fall between two steps.
void take_score_step(Package& package, double step) {
  const auto needs_rounding = [&](const PackageSubtask& subtask) {
    const auto shares =
        static_cast<double>(subtask.scoring == Scoring::sum ? subtask.tests.size() : 1);
    return std::abs(std::remainder(subtask.points / shares, step)) > 1e-9;
  };
  if (package.problem.checker.scores != CheckerSpec::Scores::never ||
      std::ranges::any_of(package.subtasks, needs_rounding)) {
    package.problem.score_rules.step = step;
  }
}

void take_unscored_rule(Package& package) {
  Problem shape{.score_tree = package.problem.score_tree};
  for (const PackageSubtask& subtask : package.subtasks) {
    shape.subtasks.push_back({subtask.name, subtask.points, subtask.scoring});
    for (const PackageTest& test : subtask.tests)
      shape.subtasks.back().tests.push_back(test.stored);
  }
  package.problem.score_rules.unscored_optional =
      !package.needs_every_test && has_unscored_tests(shape);
}

void scale_scores(Package& package) {
  double total = 0;
  for (const PackageSubtask& subtask : package.subtasks) total += subtask.points;
  if (total < 1e-9 || total > 1e18) throw InputError("its tests are worth {} points in all", total);
  const auto scaled_score = [&](double points) {
    return std::clamp(points * 100 / total, 0.0, 100.0);
  };
  for (PackageSubtask& subtask : package.subtasks) subtask.points = scaled_score(subtask.points);
  for (PackageSolution& solution : package.solutions) {
    std::optional<double>& score = solution.reference.score;
    std::optional<std::pair<double, double>>& range = solution.reference.score_range;
    if (score) score = scaled_score(*score);
    if (range) range = {scaled_score(range->first), scaled_score(range->second)};
    if (solution.partial && !score && !range) range = {0.001, 99.999};
  }
  if (package.score_decimals)
    take_score_step(package, std::pow(10, -*package.score_decimals) * 100 / total);
  if (std::abs(total - 100) > 1e-6) {
    package.notes.push_back(fmt::format("its {:g} points are scaled to a score of 100", total));
  }
}

}  // namespace

void adapt_package(const Config& config, Package& package) {
  adapt_checker(config, "checker", package.problem.checker.program);
  adapt_checker(config, "interactor", package.problem.task.interactor);
  if (auto& tree = package.problem.score_tree) adapt_checker(config, "grader", tree->grader);
  adapt_validators(config, package);
  adapt_solutions(config, package);
  gather_flags(package);
  name_tests(package);
  scale_scores(package);
  take_unscored_rule(package);
}

}  // namespace grader
