#include "packages/icpc/export.hpp"

#include <cmath>
#include <set>

#include <fcntl.h>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/solutions.hpp"
#include "catalog/stored_tests.hpp"
#include "judge/tests/stored_set.hpp"
#include "judge/tests/test_sets.hpp"
#include "model/scoring.hpp"
#include "packages/comparisons.hpp"
#include "packages/icpc/adapter.hpp"
#include "packages/icpc/export_drivers.hpp"
#include "packages/icpc/export_tests.hpp"
#include "packages/icpc/reader.hpp"
#include "packages/icpc/standalone_checker.hpp"
#include "packages/problem_folder.hpp"
#include "packages/statement/latex.hpp"
#include "packages/statement/statement.hpp"
#include "packages/yaml_text.hpp"
#include "packages/zip/writer.hpp"

namespace grader {
namespace {

/// The format's code for one of our languages.
std::string code_of_language(const std::string& id) {
  if (id == "python3-numpy") return "python3numpy";
  return id == "cpp17" ? "cpp" : id == "pypy3" ? "python3" : id;
}

/// The same for a problem each time, so that another judge takes a new export for an update.
std::string uuid_of(const Problem& problem) {
  const std::string hex = Digest().add(problem.id).add(problem.title).hex();
  return fmt::format("{}-{}-8{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                     hex.substr(15, 3), hex.substr(18, 12));
}

/// The start of `limits`, and what comes before it in both versions.
std::string shared_settings(const Config& config, const Problem& problem) {
  const auto mebibytes = [](Bytes size) { return (size + mib - 1) / mib; };
  const auto seconds = [](Duration time) {
    return std::chrono::ceil<std::chrono::seconds>(time).count();
  };
  std::string yaml =
      fmt::format("name: {}\nuuid: {}\n", yaml_text(problem.title), uuid_of(problem));
  if (!problem.credit.empty()) yaml += fmt::format("source: {}\n", yaml_text(problem.credit));
  std::set<std::string> codes;
  for (const std::string& id : problem.languages) codes.insert(code_of_language(id));
  if (!codes.empty())
    yaml += fmt::format("languages: {}\n", yaml_list({codes.begin(), codes.end()}));
  yaml += fmt::format("limits:\n  memory: {}\n  output: {}\n", mebibytes(problem.memory_limit),
                      mebibytes(problem.output_limit.value_or(config.solution_limits.output)));
  if (problem.source_limit)
    yaml += fmt::format("  code: {}\n", (*problem.source_limit + kib - 1) / kib);
  if (problem.compile_time)
    yaml += fmt::format("  compilation_time: {}\n", seconds(*problem.compile_time));
  if (problem.checker_time)
    yaml += fmt::format("  validation_time: {}\n", seconds(*problem.checker_time));
  if (problem.task.passes > 1)
    yaml += fmt::format("  validation_passes: {}\n", problem.task.passes);
  return yaml;
}

void export_modern_settings(const Config& config, const Problem& problem, const fs::path& root) {
  std::vector<std::string> type;
  if (has_partial_scores(problem)) type.emplace_back("scoring");
  if (problem.task.talks()) type.emplace_back("interactive");
  if (problem.task.passes > 1) type.emplace_back("multi-pass");
  if (type.empty()) type.emplace_back("pass-fail");
  const double seconds = std::chrono::duration<double>(problem.time_limit).count();
  // Some judges read only a type that is one word.
  std::string yaml = fmt::format("problem_format_version: 2025-09\ntype: {}\n{}  time_limit: {}\n",
                                 type.size() == 1 ? type.front() : yaml_list(type),
                                 shared_settings(config, problem), seconds);
  if (seconds != std::floor(seconds)) yaml += fmt::format("  time_resolution: {}\n", seconds);
  if (problem.embargo_until)
    yaml += fmt::format("embargo_until: {}\n", format_timestamp(*problem.embargo_until));
  write_file(root / "problem.yaml", yaml);
}

bool has_default_validator(const Problem& problem) {
  return problem.checker.built_in == "tokens" && !ignores_prompts(problem.checker);
}

void export_legacy_settings(const Config& config, const Problem& problem,
                            const std::vector<std::string>& flags, const fs::path& root) {
  std::string yaml = has_partial_scores(problem) ? "type: scoring\n" : "";
  if (!has_default_validator(problem)) {
    yaml += fmt::format("validation: custom{}{}{}\n", problem.task.talks() ? " interactive" : "",
                        problem.task.passes > 1 ? " multi-pass" : "",
                        has_partial_tests(problem) ? " score" : "");
  }
  if (!flags.empty()) yaml += fmt::format("validator_flags: {}\n", yaml_text(join(flags, " ")));
  // The format has no time limit but a derived one. These are the margins that `verify` advises.
  write_file(root / "problem.yaml", yaml + shared_settings(config, problem) +
                                        "  time_multiplier: 2\n  time_safety_margin: 1.5\n");
  const double seconds = std::chrono::duration<double>(problem.time_limit).count();
  write_file(root / "domjudge-problem.ini", fmt::format("timelimit = {}\n", seconds));
}

void export_statement(Judge& judge, const Problem& problem, const fs::path& root, bool legacy,
                      Exported& exported) {
  const fs::path folder = root / (legacy ? "problem_statement" : "statement");
  fs::create_directories(folder);
  if (problem.statement.empty()) {
    exported.notes.emplace_back("the problem has no statement");
    return;
  }
  const std::string kind = problem.statement.extension().string();
  SourceFile statement{"problem.en" + kind, read_file(problem.statement)};
  for (std::size_t i = 0; i < problem.samples.size() && kind == ".md"; ++i) {
    if (problem.samples[i].note.empty()) continue;
    statement.bytes +=
        fmt::format("\n## Note on sample {}\n\n{}\n", i + 1, trimmed(problem.samples[i].note));
  }
  for (const fs::path& name : files_under(problem.folder)) {
    if (kind == ".pdf" || !is_picture(name) ||
        statement.bytes.find(name.string()) == std::string::npos)
      continue;
    fs::create_directories((folder / name).parent_path());
    write_file(folder / name, Fd::open(problem.folder / name, O_RDONLY));
  }
  try {
    if (legacy && kind != ".pdf")
      statement = SourceFile{"problem.en.tex", latex_statement(judge, problem.title, statement)};
  } catch (const InputError& error) {
    exported.notes.push_back(
        fmt::format("the statement is not in LaTeX, as the format asks: {}", error.what()));
  }
  write_sources({statement}, folder);
}

std::vector<SourceFile> checker_files(const Problem& problem, bool legacy) {
  if (needs_adapter(problem, legacy)) return adapted_checker(problem);
  if (problem.checker.program) return problem.checker.program->files;
  if (has_default_validator(problem)) return {};
  return standalone_checker(problem.checker.built_in);
}

/// The format lets only a pass-fail group be required. One with partial tests gets such a copy.
void note_partial_prerequisites(const Problem& problem, Exported& exported) {
  for (const Subtask& subtask : problem.subtasks) {
    const auto requires_it = [&](const Subtask& other) {
      return std::ranges::count(other.prerequisites, subtask.name) > 0;
    };
    if (subtask.scoring == Scoring::all || has_partial_tests(problem) ||
        std::ranges::none_of(problem.subtasks, requires_it))
      continue;
    exported.notes.push_back(
        fmt::format("the group {} is required but is not pass-fail, which other judges may refuse; "
                    "the legacy format can hold it",
                    subtask.name));
  }
}

void export_own_rules(const Problem& problem, const fs::path& root, Exported& exported) {
  std::string yaml;
  if (!problem.score_rules.unscored_optional && has_unscored_tests(problem)) {
    yaml += "unscored_tests: required\n";
    exported.notes.emplace_back(
        "other judges give 100, not 99, to a solution that fails only tests which earn nothing");
  }
  if (!problem.time_multipliers.empty()) {
    yaml += fmt::format("time_multipliers: {}\n", yaml_numbers(problem.time_multipliers));
    exported.notes.push_back("on another judge, set these time factors for its languages: " +
                             yaml_numbers(problem.time_multipliers));
  }
  if (!yaml.empty()) write_file(root / own_rules_file, yaml);
}

void require_exportable(const Problem& problem) {
  const auto refuse = [&](bool holds, std::string_view what) {
    if (holds) throw InputError("{} has {}, which an ICPC package cannot hold", problem.id, what);
  };
  const TaskKind& kind = problem.task.declared();
  refuse(!kind.fits_icpc, fmt::format("the kind {}", kind.name));
  refuse(problem.task.files != NamedFiles{}, "named input or output files");
  refuse(std::ranges::count(problem.subtasks, Scoring::product, &Subtask::scoring) > 0,
         "a `product` group");
  refuse(problem.task.made.has_value(), "`build: make`");
  refuse(problem.task.check_memory, "`check_memory`");
  if (has_test_setups(problem) || !problem.task.args.empty()) {
    throw InputError(
        "{} has tests with arguments, files or exit codes, which are not exported; copy its folder "
        "instead",
        problem.id);
  }
  refuse(problem.score_rules.step > 0, "a `score_step` in problem.yaml");
  if (problem.score_tree)
    throw InputError(
        "{} has a score tree, which is not exported; use the package that it came from",
        problem.id);
}

void export_programs(const Problem& problem, const fs::path& root, bool legacy,
                     Exported& exported) {
  const fs::path checker = root / (legacy ? "output_validators/validator" : "output_validator");
  for (const SourceFile& file : checker_files(problem, legacy)) {
    write_sources({file}, checker);
    const fs::path name = fs::path(file.name).filename();
    if (name == "build" || name == "run") fs::permissions(checker / file.name, fs::perms{0755});
  }
  if (problem.validator) {
    write_sources(problem.validator->files, root / "input_validators/validator");
  } else {
    exported.notes.emplace_back("the problem has no input validator, which the format asks for");
  }
}

void export_by_language(const FilesByLanguage& all, const fs::path& folder) {
  for (const auto& [language, files] : all) {
    const std::string code = code_of_language(language);
    // Of two languages with one code, the one that the code stands for goes.
    const std::string usual = language_of_code(code);
    if (usual == language || !all.contains(usual)) write_sources(files, folder / code);
  }
}

void export_attachments(const Problem& problem, const fs::path& folder, bool legacy,
                        Exported& exported) {
  for (const std::string& name : problem.attachments) {
    fs::create_directories(folder);
    write_file(folder / name, Fd::open(problem.folder / "attachments" / name, O_RDONLY));
  }
  if (!legacy) return export_by_language(problem.starters, folder / "templates");
  if (!problem.starters.empty()) exported.notes.emplace_back("the format has no starter code");
}

/// The format's names for these verdicts. It counts a passed memory or output limit as RTE.
std::vector<std::string> icpc_verdicts(const ReferenceSolution& reference) {
  std::set<std::string> names;
  for (const Verdict verdict : reference.verdicts) {
    if (verdict == Verdict::compile_error) continue;
    const bool over = verdict == Verdict::memory_limit || verdict == Verdict::output_limit;
    names.emplace(code_of(over ? Verdict::runtime_error : verdict));
  }
  return {names.begin(), names.end()};
}

std::string folder_for(const std::vector<std::string>& verdicts) {
  if (verdicts.size() > 1) return verdicts.front() == "AC" ? "mixed" : "rejected";
  const std::map<std::string, std::string> folders = {{"AC", "accepted"},
                                                      {"WA", "wrong_answer"},
                                                      {"TLE", "time_limit_exceeded"},
                                                      {"RTE", "run_time_error"}};
  return folders.at(verdicts.front());
}

/// Its lines in submissions.yaml. `full_score` is 0 in a pass-fail problem.
std::string submission_rule(const ReferenceSolution& reference, double full_score) {
  std::string yaml = fmt::format("  language: {}\n", code_of_language(reference.program.language));
  if (std::vector<std::string> verdicts = icpc_verdicts(reference); verdicts.size() > 1) {
    if (verdicts.front() != "AC") verdicts.insert(verdicts.begin(), "AC");
    yaml += fmt::format("  permitted: {}\n", yaml_list(verdicts));
  }
  const double scale = full_score / 100;
  if (scale > 0 && reference.score) {
    yaml += fmt::format("  score: {}\n", *reference.score * scale);
  } else if (const auto& range = reference.score_range; scale > 0 && range) {
    yaml += fmt::format("  score: [{}, {}]\n", range->first * scale, range->second * scale);
  }
  return yaml;
}

/// The legacy format has only folders to say what it expects, and calls a solution with any points
/// accepted. Empty if none of them fits.
std::string legacy_folder_for(const ReferenceSolution& reference, bool scoring) {
  const std::vector<std::string> verdicts = icpc_verdicts(reference);
  if (verdicts.empty()) return {};
  const auto [least, most] = reference.score
                                 ? std::pair(*reference.score, *reference.score)
                                 : reference.score_range.value_or(std::pair(0.0, 100.0));
  if (scoring && least > 0 && most < 100) return "partially_accepted";
  const bool accepted = verdicts.front() == "AC";
  if (accepted && (verdicts.size() == 1 || least > 0)) return "accepted";
  return verdicts.size() == 1 && (!scoring || most == 0) ? folder_for(verdicts) : "";
}

void export_solutions(const std::vector<ReferenceSolution>& references, double full_score,
                      const fs::path& folder, bool legacy, Exported& exported) {
  std::string rules;
  for (const ReferenceSolution& reference : references) {
    const std::vector<std::string> verdicts = icpc_verdicts(reference);
    if (verdicts.empty()) {
      exported.notes.push_back(reference.name + " is left out: the format has no compile errors");
      continue;
    }
    const std::vector<SourceFile>& files = reference.program.files;
    std::string name = fs::path(files.size() == 1 ? files[0].name : reference.name).filename();
    const fs::path kind =
        legacy ? legacy_folder_for(reference, full_score > 0) : folder_for(verdicts);
    if (kind.empty()) {
      exported.notes.push_back(reference.name +
                               " is left out: the format has no folder for its result");
      continue;
    }
    while (fs::exists(folder / kind / name)) name.insert(0, "other_");
    write_program(reference.program, folder / kind / name);
    rules += fmt::format("{}:\n{}", yaml_text((kind / name).string()),
                         submission_rule(reference, full_score));
    ++exported.solutions;
  }
  if (!rules.empty() && !legacy) write_file(folder / "submissions.yaml", rules);
}

}  // namespace

ExportFormat export_format_named(const std::string& name) {
  if (name == "legacy") return ExportFormat::legacy;
  if (name == "2025-09") return ExportFormat::modern;
  throw InputError("the format is 2025-09 or legacy, not \"{}\"", preview(name, 40));
}

Exported export_package(Judge& judge, const Problem& problem, const fs::path& zip,
                        ExportFormat format, const OnProgress& on_progress) {
  require_exportable(problem);
  const bool legacy = format == ExportFormat::legacy;
  const FilesByLanguage drivers = exported_drivers(judge.config, problem, legacy);
  const std::vector<ReferenceSolution> references = reference_solutions(judge.config, problem);
  const TestSet set = current_tests(judge, problem, on_progress);
  ProblemTools tools(judge, problem);
  const TempFolder root = judge.workspace.new_folder();
  Exported exported{.tests = set.tests.size()};

  const auto [full_score, flags] = export_tests(tools, set, root / "data", legacy);
  legacy ? export_legacy_settings(judge.config, problem, flags, root.path())
         : export_modern_settings(judge.config, problem, root.path());
  if (!legacy) note_partial_prerequisites(problem, exported);
  export_own_rules(problem, root.path(), exported);
  export_by_language(drivers, root / "include");
  export_attachments(problem, root / "attachments", legacy, exported);
  export_statement(judge, problem, root.path(), legacy, exported);
  export_programs(problem, root.path(), legacy, exported);
  if (problem.validator && !tools.validates_as_icpc(set.input_of(set.tests.front()))) {
    exported.notes.emplace_back(
        "other judges will refuse the tests until the validator exits with 42 for a valid one");
  }
  export_solutions(references, has_partial_scores(problem) ? full_score : 0, root / "submissions",
                   legacy, exported);
  require_unchanged(problem, set);
  write_zip(root.path(), zip);
  return exported;
}

}  // namespace grader
