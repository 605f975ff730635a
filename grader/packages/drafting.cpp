#include "packages/drafting.hpp"

#include <algorithm>
#include <cctype>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/problem_yaml.hpp"
#include "catalog/solutions.hpp"
#include "catalog/stored_tests.hpp"
#include "judge/tasks/task.hpp"
#include "judge/tests/generation.hpp"
#include "packages/adapt.hpp"
#include "packages/calibration.hpp"
#include "packages/comparisons.hpp"
#include "packages/discovery.hpp"
#include "packages/icpc/export_tests.hpp"
#include "packages/own_folder.hpp"
#include "packages/problem_folder.hpp"
#include "packages/projects.hpp"
#include "packages/statement/latex.hpp"
#include "packages/unit/draft.hpp"
#include "packages/yaml_text.hpp"

namespace grader {
namespace {

/// An ICPC package has a problem.yaml too, but none of these keys, and its tests under data/.
bool is_own_folder(const PackageFolder& folder) {
  if (!folder.has_file("problem.yaml") || folder.has_folder("data/secret")) return false;
  const Yaml yaml = folder.yaml("problem.yaml");
  const auto is_ours = [](const std::string& key) {
    return is_among(key,
                    "title kind time_limit memory_limit generator checker groups main_solution");
  };
  if (yaml.is_map() && std::ranges::any_of(yaml.entries(), is_ours, &Yaml::key)) return true;
  return folder.has_folder("tests") && !folder.has_folder("data") &&
         !folder.has_file("problem.xml") && !folder.has_file("problem.json");
}

Package read_any_package(const Config& config, const PackageFolder& folder) {
  const fs::path& root = folder.root();
  if (folder.has_folder("data/secret")) return read_icpc_package(root);
  if (folder.has_file("problem.xml")) return read_polygon_package(root);
  if (folder.has_file("task.yaml")) return read_italy_yaml_package(root);
  if (folder.has_file("problem.json")) return read_tps_package(root);
  return is_package_folder(root) ? read_icpc_package(root) : read_plain_package(config, root);
}

/// Writes problem.yaml and reads it back, so that nothing is imported that would not load.
Problem settle_draft(const Config& config, const Package& package, const fs::path& draft) {
  write_problem_settings(package, draft);
  try {
    return load_problem(config, draft).problem;
  } catch (const InputError& error) {
    const std::string message = error.what();
    const std::size_t cause =
        message.starts_with(draft.string()) ? message.find(": ", draft.string().size()) + 2 : 0;
    throw InputError("it goes beyond what this judge allows: {}", message.substr(cause));
  }
}

void note_comparison(const CheckerSpec& checker, Package& package) {
  const OutputComparison* comparison = comparison_by(checker);
  package.notes.push_back(fmt::format("output is compared {}{}",
                                      comparison != nullptr ? comparison->in_words : "as before",
                                      ignores_prompts(checker) ? "; prompts are ignored" : ""));
}

void note_unused_comparison(const ImportOptions& options, Package& package) {
  if (options.ignore_prompts)
    package.notes.emplace_back(
        "it keeps its own way to check an output, so prompts are not ignored");
  if (options.comparison.empty()) return;
  package.notes.push_back(
      fmt::format("it keeps its own way to check an output, so the comparison {} is not used",
                  options.comparison));
}

/// A new version is compared as the old one was, so that no verdict changes unasked.
void choose_comparison(const ImportOptions& options, const std::optional<Problem>& earlier,
                       Package& package) {
  if (!package.takes_comparison) return note_unused_comparison(options, package);
  CheckerSpec& checker = package.problem.checker;
  if (!options.comparison.empty()) {
    checker = comparison_named(options.comparison).spec();
  } else if (earlier && !earlier->checker.program) {
    checker = earlier->checker;
  } else {
    checker = comparison_named(default_comparison).spec();
  }
  if (options.ignore_prompts) checker = ignoring_prompts(checker);
  note_comparison(checker, package);
}

/// A new version is built as the old one was, for the same reason.
bool may_adopt_make(const std::optional<Problem>& earlier) {
  return !earlier || earlier->task.made;
}

bool calls_partially_correct(const SourceFile& file) {
  if (file.name.ends_with("testlib.h")) return false;
  return std::ranges::any_of(split(file.bytes, '\n'), [](std::string_view line) {
    const std::string code = replaced(line.substr(0, line.find("//")), "_pc (", "_pc(");
    const std::size_t at = code.find("_pc(");
    return at != std::string::npos &&
           (at == 0 || std::isalnum(static_cast<unsigned char>(code[at - 1])) == 0);
  });
}

/// Judges read the N of testlib's `_pc(N)` as points, as a percentage or as 200ths.
void require_known_scale(const Problem& problem) {
  if (problem.checker.protocol != CheckerSpec::Protocol::testlib || !has_partial_scores(problem))
    return;
  for (const Program* program : checking_programs(problem)) {
    const auto file = std::ranges::find_if(program->files, calls_partially_correct);
    if (file == program->files.end()) continue;
    throw InputError(
        "{} gives part of a score with _pc(N), which judges scale in different ways; use quitp "
        "for points, or _wa for none",
        file->name);
  }
}

Problem draft_from_package(Judge& judge, const PackageFolder& folder, const fs::path& draft,
                           const ImportOptions& options, const std::optional<Problem>& earlier,
                           Package& package) {
  const Config& config = judge.config;
  const bool is_plain = !is_package_folder(folder.root());
  if (is_plain) {
    if (const auto unit = read_unit_folder(config, folder)) {
      note_unused_comparison(options, package);
      return draft_from_unit_folder(judge, *unit, draft, options, earlier, package);
    }
  }
  package = read_any_package(config, folder);
  Problem& problem = package.problem;
  problem.hidden = earlier ? earlier->hidden : true;
  choose_comparison(options, earlier, package);
  problem.time_limit = options.time_limit.value_or(problem.time_limit);
  problem.memory_limit = options.memory_limit.value_or(problem.memory_limit);
  adapt_package(config, package);
  if (is_plain && may_adopt_make(earlier)) adopt_make(judge, package);
  convert_latex(judge, folder.root(), package);
  if (trimmed(problem.title).empty()) problem.title = options.id;

  write_problem_files(judge, folder.root(), package, draft);
  const Duration given_limit = problem.time_limit;
  if (given_limit == Duration::zero()) problem.time_limit = timing_limit;
  const Problem calibrated = settle_draft(config, package, draft);
  require_known_scale(calibrated);
  problem.time_limit = given_limit;
  calibrate_package(judge, calibrated, stored_tests_of(calibrated), package);
  allow_for_startup(config, package);
  return settle_draft(config, package, draft);
}

/// `package` only carries the solutions to be tried, and the notes.
Problem draft_from_own_folder(Judge& judge, const PackageFolder& folder, const fs::path& draft,
                              const ImportOptions& options, const std::optional<Problem>& earlier,
                              Package& package) {
  const Yaml yaml = folder.yaml("problem.yaml");
  if (auto unit = yaml.get("kind") ? std::nullopt : read_included_junit(judge.config, folder)) {
    ImportOptions stated = options;
    if (const Yaml* title = yaml.find("title")) unit->title = title->text();
    if (const Yaml* time = yaml.find("time_limit"); time != nullptr && !stated.time_limit)
      stated.time_limit = time->duration(std::chrono::milliseconds(1), std::chrono::hours(1));
    if (const Yaml* memory = yaml.find("memory_limit"); memory != nullptr && !stated.memory_limit)
      stated.memory_limit = memory->size(mib, 64 * gib);
    package.notes.emplace_back(
        "the JUnit tests under include/java are its tests; of problem.yaml, only the title and the "
        "limits are used");
    return draft_from_unit_folder(judge, *unit, draft, stated, earlier, package);
  }
  copy_own_folder(folder.root(), draft);
  if (!yaml.get("title"))
    set_problem_key(draft, "title", yaml_text(earlier ? earlier->title : options.id));
  if (earlier && earlier->hidden)
    set_problem_key(draft, "hidden", *earlier->hidden ? "true" : "false");
  if (options.time_limit || !yaml.get("time_limit")) {
    set_problem_key(draft, "time_limit",
                    yaml_time(options.time_limit.value_or(std::chrono::seconds(2))));
  }
  if (options.memory_limit || !yaml.get("memory_limit")) {
    set_problem_key(draft, "memory_limit", yaml_size(options.memory_limit.value_or(256 * mib)));
  }
  Problem problem = load_uploaded_problem(judge.config, draft);
  if (!yaml.get("kind")) set_problem_key(draft, "kind", std::string(problem.task.declared().name));
  require_known_scale(problem);
  const bool has_test_code = problem.task.declared().has_test_code;
  const bool compares = !has_test_code && comparison_by(problem.checker) != nullptr;
  if (compares && !options.comparison.empty()) {
    comparison_named(options.comparison).write_to(draft);
    problem = load_uploaded_problem(judge.config, draft);
  }
  const bool ignores = options.ignore_prompts && !has_test_code && has_one_answer(problem.checker);
  if (ignores) {
    write_checker(ignoring_prompts(problem.checker), draft);
    problem = load_uploaded_problem(judge.config, draft);
  }
  convert_stored_tests(problem);
  package = {.format = "problem folder", .problem = problem};
  if (!yaml.get("title"))
    package.notes.push_back("problem.yaml has no `title`, so it is called " + problem.title);
  compares || ignores ? note_comparison(problem.checker, package)
                      : note_unused_comparison(options, package);
  for (ReferenceSolution& reference : reference_solutions(judge.config, problem)) {
    const bool is_right = reference.is_right();
    package.solutions.push_back({std::move(reference), is_right});
  }
  if (!yaml.get("build") && may_adopt_make(earlier) && adopt_make(judge, package)) {
    set_problem_key(draft, "build", "make");
    if (const std::string& name = *package.problem.task.made; !name.empty())
      set_problem_key(draft, "program", yaml_text(name));
    problem = load_uploaded_problem(judge.config, draft);
    if (!yaml.get("args") && adopt_file_arguments(judge, problem, package))
      set_problem_key(draft, "args", yaml_list(problem.task.args));
  }
  const TempFolder generated = judge.workspace.new_folder();
  ProblemTools tools(judge, problem);
  const TestSet tests =
      has_stored_tests(problem)
          ? stored_tests_of(problem)
          : tools.task_runner().list_tests(tools, plan_for_seed(1), generated.path(), {});
  if (has_test_code) package.unit_tests = tests.tests;
  calibrate_package(judge, problem, tests, package);
  if (package.problem.default_languages != problem.default_languages) {
    set_problem_key(draft, "default_languages", yaml_list(package.problem.default_languages));
  }
  return problem;
}

}  // namespace

Problem draft_problem(Judge& judge, const PackageFolder& folder, const fs::path& draft,
                      const ImportOptions& options, const std::optional<Problem>& earlier,
                      Package& package) {
  const auto make_draft = is_own_folder(folder) ? draft_from_own_folder : draft_from_package;
  return make_draft(judge, folder, draft, options, earlier, package);
}

}  // namespace grader
