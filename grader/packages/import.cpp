#include "packages/import.hpp"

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
#include "judge/tests/test_file.hpp"
#include "packages/adapt.hpp"
#include "packages/calibration.hpp"
#include "packages/comparisons.hpp"
#include "packages/folder_check.hpp"
#include "packages/icpc/export_tests.hpp"
#include "packages/own_folder.hpp"
#include "packages/package_folder.hpp"
#include "packages/problem_folder.hpp"
#include "packages/projects.hpp"
#include "packages/statement/latex.hpp"
#include "packages/unit/draft.hpp"
#include "packages/yaml_text.hpp"
#include "packages/zip/reader.hpp"

namespace grader {
namespace {

bool is_package_folder(const fs::path& path) {
  const PackageFolder folder(path);
  return folder.has_file("problem.yaml") || folder.has_file("problem.xml") ||
         folder.has_file("domjudge-problem.ini") || folder.has_folder("data/secret") ||
         folder.has_file("task.yaml") || folder.has_file("problem.json");
}

/// Among the folders of a folder, one with a statement is a problem, and one without a subtask.
bool is_plain_problem(const fs::path& path) {
  const std::vector<fs::path> names = PackageFolder(path).entries("");
  return names.size() > 1 && path.filename() != "statement" &&
         std::ranges::any_of(names, [](const fs::path& name) {
           return name.stem() == "statement" || (name.stem() == "problem" && name.has_extension());
         });
}

/// Two such folders side by side are two problems, since a subtask has neither.
bool has_own_tests_or_readme(const fs::path& path) {
  const std::vector<fs::path> names = PackageFolder(path).entries("");
  const bool has_readme = std::ranges::any_of(
      names, [](const fs::path& name) { return lowercase(name.stem().string()) == "readme"; });
  return PackageFolder(path).has_folder("tests") || (has_readme && names.size() > 2);
}

/// The problems in folders that only sort them, such as week1/sums.
void add_deeper_problems(const fs::path& path, std::vector<fs::path>& packages) {
  for (const fs::path& name : PackageFolder(path).entries("")) {
    if (fs::is_symlink(path / name)) continue;
    if (is_package_folder(path / name) || is_plain_problem(path / name)) {
      packages.push_back(path / name);
    } else {
      add_deeper_problems(path / name, packages);
    }
  }
}

/// The package in `path`, unpacked under `scratch` if it is a zip.
fs::path open_package(const fs::path& path, const fs::path& scratch, const ArchiveLimits& limits) {
  if (!fs::exists(path)) throw InputError("there is no such file or folder");
  fs::path root = path;
  if (!fs::is_directory(path)) {
    if (!is_zip(path)) throw InputError("it is neither a folder nor a zip");
    unpack_zip(path, scratch, limits);
    // A zip may hold the package's folder, or just what is in it.
    const std::vector<fs::path> entries = PackageFolder(scratch).entries("");
    root = entries.size() == 1 && fs::is_directory(scratch / entries[0]) &&
                   !is_package_folder(scratch) && !is_exercism_exercise(scratch)
               ? scratch / entries[0]
               : scratch;
  }
  return root;
}

/// Only our own problem.yaml has a title.
bool is_own_folder(const PackageFolder& folder) {
  const Yaml yaml = folder.yaml("problem.yaml");
  return yaml.is_map() && yaml.get("title") && !folder.has_folder("data/secret");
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

/// Nothing if there is none, or it has a mistake.
std::optional<Problem> earlier_version(const Config& config, const std::string& id) {
  try {
    return load_problem(config, config.own_problems() / id).problem;
  } catch (const InputError&) {
    return std::nullopt;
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
  if (!is_package_folder(folder.root())) {
    if (const std::size_t count = exercism_exercises_in(folder.root()).size()) {
      throw InputError("it holds {}; zip them one by one, or unpack it and import the folder",
                       counted(count, "exercise"));
    }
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
  if (package.format == "plain folder" && may_adopt_make(earlier)) adopt_make(judge, package);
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
  compares || ignores ? note_comparison(problem.checker, package)
                      : note_unused_comparison(options, package);
  for (ReferenceSolution& reference : reference_solutions(judge.config, problem)) {
    const bool is_right = reference.verdicts == std::vector{Verdict::accepted};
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

Imported import_as(Judge& judge, const fs::path& path, const ImportOptions& options,
                   const TempFolder& scratch) {
  const Config& config = judge.config;
  const std::string& id = options.id;
  if (!options.comparison.empty()) comparison_named(options.comparison);
  if (fs::exists(path)) require_free_id(config, id, options.replace);
  const TempFolder unpacked = judge.workspace.new_folder();
  const PackageFolder folder(open_package(path, unpacked.path(), config.archive_limits));
  const std::vector<fs::path> links = check_folder(folder.root(), config.archive_limits);
  const std::optional<Problem> earlier = earlier_version(config, id);

  Package package;
  const auto make_draft = is_own_folder(folder) ? draft_from_own_folder : draft_from_package;
  const Problem problem = make_draft(judge, folder, scratch / id, options, earlier, package);
  for (const fs::path& link : links) {
    package.notes.push_back(
        fmt::format("{} is left out: it is a link out of the package", link.string()));
  }
  if (earlier) {
    const std::vector<std::string> changes = changes_between(*earlier, problem);
    package.notes.push_back(changes.empty()
                                ? "nothing that students see or are graded by has changed"
                                : "changed: " + join(changes, ", "));
  }
  Imported imported{.id = id,
                    .title = problem.title,
                    .format = package.format,
                    .solutions = package.solutions.size(),
                    .time_limit = problem.time_limit,
                    .hidden = problem.hidden.value_or(true),
                    .replaced = fs::exists(config.own_problems() / id)};
  imported.unit_tests = package.unit_tests;
  imported.tests = package.unit_tests.size();
  for (const Subtask& subtask : problem.subtasks) imported.tests += subtask.tests.size();
  std::ranges::transform(package.notes, std::back_inserter(imported.notes), harmless_line);
  return imported;
}

}  // namespace

void require_free_id(const Config& config, const std::string& id, bool may_replace) {
  if (id.empty()) throw InputError("its name gives no id; choose one with --id");
  if (!is_plain_name(id)) {
    throw InputError("\"{}\" cannot be an id; choose one of letters, digits, _, - and . with --id",
                     preview(id, 100));
  }
  for (const fs::path& parent : config.problem_folders) {
    if (parent == config.own_problems() || !fs::exists(parent / id / "problem.yaml")) continue;
    throw InputError("{} has the id {}; choose another with --id", (parent / id).string(), id);
  }
  if (!may_replace && fs::exists(config.own_problems() / id)) {
    throw InputError("the problem {} exists; replace it with --replace, or choose another --id",
                     id);
  }
}

void convert_stored_tests(const Problem& problem) {
  const TestSet set = stored_tests_of(problem);
  for (const Test& test : set.tests) {
    for (const std::string& name : TestSet::names_of(test)) {
      const fs::path file = set.file(name);
      if (!fs::exists(file) || !needs_conversion(file)) continue;
      copy_test_file(file, problem.folder / ".converted");
      fs::rename(problem.folder / ".converted", file);
    }
  }
}

std::string unit_test_in_words(const Test& test) {
  return fmt::format("{}: {:g} point{}, {}", test.name, test.points, test.points == 1 ? "" : "s",
                     test.sample ? "shown" : "hidden");
}

std::string package_id(const fs::path& path) {
  fs::path name = fs::absolute(path).lexically_normal();
  name = (name.has_filename() ? name : name.parent_path()).filename();
  const std::string extension = lowercase(name.extension().string());
  std::string id =
      lowercase((extension == ".zip" || extension == ".kpp" ? name.stem() : name).string());
  // Polygon names its downloads NAME-REVISION$linux.zip.
  if (const std::size_t system = id.find('$'); system != std::string::npos && system > 0) {
    const std::size_t dash = id.find_last_not_of("0123456789", system - 1);
    id.resize(dash != std::string::npos && id[dash] == '-' ? dash : system);
  }
  const auto is_foreign = [](char byte) { return (byte & 0x80) != 0; };
  const bool has_letter =
      std::ranges::any_of(id, [](char byte) { return byte >= 'a' && byte <= 'z'; });
  return std::ranges::any_of(id, is_foreign) && !has_letter ? "" : plain_name(id);
}

std::vector<fs::path> packages_in(const fs::path& path) {
  std::vector<fs::path> packages = exercism_exercises_in(path);
  if (!packages.empty()) return packages;
  const PackageFolder folder(path);
  if (is_exercism_exercise(path) || folder.has_file("run_autograder") || is_unit_assignment(path))
    return {path};
  const auto is_test = [](const TestPair& pair) {
    return !(pair.input.empty() && pair.setup.empty()) && !pair.answer.empty();
  };
  std::vector<fs::path> top = folder.entries("");
  // A folder such as 1.expected stands for the files in it.
  for (fs::path& name : top) {
    if (folder.has_folder(name) && is_among(name.extension().string(), ".files .expected"))
      name /= "file";
  }
  if (!is_package_folder(path) && std::ranges::none_of(pair_tests(top).tests, is_test)) {
    const bool only_sorts = !is_plain_problem(path) && !folder.has_folder("tests");
    const auto is_apart = [&](const fs::path& name) {
      return has_own_tests_or_readme(path / name);
    };
    const bool has_several = only_sorts && std::ranges::count_if(folder.entries(""), is_apart) > 1;
    for (const fs::path& name : folder.entries("")) {
      const std::string extension = lowercase(name.extension().string());
      if (is_package_folder(path / name) || extension == ".zip" || extension == ".kpp" ||
          is_plain_problem(path / name) || is_unit_assignment(path / name)) {
        packages.push_back(path / name);
      } else if (only_sorts) {
        const std::size_t before = packages.size();
        add_deeper_problems(path / name, packages);
        if (packages.size() == before && has_several && is_apart(name))
          packages.push_back(path / name);
      }
    }
  }
  return packages.empty() ? std::vector{path} : packages;
}

Imported import_package(Judge& judge, const fs::path& path, const ImportOptions& options,
                        const TempFolder& into) {
  try {
    ImportOptions named = options;
    if (named.id.empty()) named.id = package_id(path);
    return import_as(judge, path, named, into);
  } catch (const ProblemError& error) {
    throw InputError("{}", harmless(error.what()));
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::permission_denied) throw;
    throw InputError("{}", harmless(error.what()));
  }
}

}  // namespace grader
