#include "packages/problem_folder.hpp"

#include <map>
#include <span>

#include <fcntl.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "judge/tests/test_file.hpp"
#include "packages/statement/converters.hpp"
#include "packages/yaml_text.hpp"

namespace grader {
namespace {

void write_tests(const fs::path& root, Package& package, const TestSet& set) {
  std::size_t converted = 0;
  std::map<fs::path, fs::path> copied;
  const auto copy = [&](const fs::path& from, const fs::path& to) {
    if (from.empty()) return;
    // A test that is in several subtasks takes room once, where the disk allows that.
    std::error_code no_links;
    const auto [first, is_new] = copied.try_emplace(from, to);
    if (!is_new) fs::create_hard_link(first->second, to, no_links);
    if (is_new || no_links) converted += copy_test_file(root / from, to) ? 1 : 0;
  };
  for (const PackageSubtask& subtask : package.subtasks) {
    fs::create_directories(set.folder / subtask.name);
    for (const PackageTest& test : subtask.tests) {
      copy(test.input, set.input_of(test.stored));
      copy(test.answer, set.answer_of(test.stored));
      const std::string stem = TestSet::stem_of(test.stored);
      const std::vector<std::string> names = TestSet::names_of(test.stored);
      for (const std::string& name : std::span(names).subspan(2)) {
        fs::create_directories(set.file(name).parent_path());
        copy(test.setup.string() + name.substr(stem.size()), set.file(name));
      }
      const TestSetup& setup = test.stored.setup;
      if (setup == TestSetup{} && !test.input.empty()) continue;
      write_file(set.file(stem + ".yaml"),
                 fmt::format("args: {}\nexit_code: {}\n", yaml_list(setup.args), setup.exit_code));
    }
  }
  if (converted == 0) return;
  package.notes.push_back(
      fmt::format("CRLF or CR line ends, a byte order mark or UTF-16 were converted in {}",
                  counted(converted, "test file")));
}

std::string expectation_line(const ReferenceSolution& reference) {
  std::string score;
  if (const auto& range = reference.score_range) {
    score = fmt::format(", score: [{}, {}]", range->first, range->second);
  }
  if (reference.score) score = fmt::format(", score: {}", *reference.score);
  return fmt::format("{}: {{ verdicts: {}, language: {}{} }}\n", yaml_text(reference.name),
                     yaml_list(codes_of(reference.verdicts)), yaml_text(reference.program.language),
                     score);
}

void write_expectations(const Package& package, const fs::path& folder) {
  if (package.solutions.empty()) return;
  std::string expected;
  for (const PackageSolution& solution : package.solutions) {
    expected += expectation_line(solution.reference);
  }
  write_file(folder / "expected.yaml", expected);
}

std::string checker_yaml(const CheckerSpec& checker) {
  std::string yaml = "checker:\n";
  yaml += checker.program ? "  source: checker\n" : fmt::format("  name: {}\n", checker.built_in);
  if (checker.protocol == CheckerSpec::Protocol::testlib) yaml += "  protocol: testlib\n";
  if (checker.protocol == CheckerSpec::Protocol::cms) return yaml + "  protocol: cms\n";
  if (!checker.flags.empty()) yaml += fmt::format("  flags: {}\n", yaml_list(checker.flags));
  if (checker.scores == CheckerSpec::Scores::optional) yaml += "  scores: true\n";
  if (checker.scores == CheckerSpec::Scores::required) yaml += "  scores: required\n";
  if (checker.scores == CheckerSpec::Scores::percent) yaml += "  scores: percent\n";
  return yaml;
}

/// The result must follow checker_yaml(), since its first lines are keys of the checker.
std::string task_yaml(const Task& task) {
  std::string yaml;
  if (task.interactor) yaml += "  interactor: interactor\n";
  if (task.interactive) yaml += "  interactive: true\n";
  if (task.passes > 1) yaml += fmt::format("  passes: {}\n", task.passes);
  if (task.processes > 1) yaml += fmt::format("  processes: {}\n", task.processes);
  if (task.paths) yaml += "  pipes: paths\n";
  if (task.made) yaml += "build: make\n";
  if (task.made && !task.made->empty()) yaml += fmt::format("program: {}\n", yaml_text(*task.made));
  if (task.files != NamedFiles{}) yaml += "files:\n";
  if (!task.files.input.empty()) yaml += fmt::format("  input: {}\n", yaml_text(task.files.input));
  if (!task.files.output.empty())
    yaml += fmt::format("  output: {}\n", yaml_text(task.files.output));
  return yaml;
}

/// Every line but the first starts with `indent`.
std::string score_node_yaml(const ScoreNode& node, const std::string& indent) {
  if (!node.test.empty()) return yaml_text(node.test) + '\n';
  std::string yaml = fmt::format("on_reject: {}\n", node.breaks ? "break" : "continue");
  if (node.custom) yaml += fmt::format("{}custom: true\n", indent);
  if (!node.flags.empty()) yaml += fmt::format("{}flags: {}\n", indent, yaml_list(node.flags));
  if (node.reject_score != 0)
    yaml += fmt::format("{}reject_score: {}\n", indent, node.reject_score);
  yaml += fmt::format("{}parts:\n", indent);
  for (const ScoreNode& part : node.parts) {
    yaml += fmt::format("{}  - {}", indent, score_node_yaml(part, indent + "    "));
  }
  return yaml;
}

std::string test_yaml(const Test& test) {
  std::string more;
  if (test.sample) more += ", sample: true";
  if (test.points != 1) more += fmt::format(", points: {}", test.points);
  if (!test.checker_flags.empty()) more += ", checker_flags: " + yaml_list(test.checker_flags);
  return more.empty() ? yaml_text(test.name)
                      : fmt::format("{{ name: {}{} }}", yaml_text(test.name), more);
}

std::string rare_settings_yaml(const Problem& problem) {
  std::string yaml;
  const auto add = [&](const char* key, const std::string& value) {
    yaml += fmt::format("{}: {}\n", key, value);
  };
  if (problem.hidden) add("hidden", *problem.hidden ? "true" : "false");
  if (problem.embargo_until) add("embargo_until", format_timestamp(*problem.embargo_until));
  if (!problem.languages.empty()) add("languages", yaml_list(problem.languages));
  if (problem.output_limit) add("output_limit", yaml_size(*problem.output_limit));
  if (problem.source_limit) add("source_limit", yaml_size(*problem.source_limit));
  if (problem.compile_time) add("compile_time", yaml_time(*problem.compile_time));
  if (problem.checker_time) add("checker_time", yaml_time(*problem.checker_time));
  if (!problem.default_languages.empty())
    add("default_languages", yaml_list(problem.default_languages));
  if (!problem.task.solution_name.empty())
    add("solution_name", yaml_text(problem.task.solution_name));
  if (!problem.time_multipliers.empty())
    add("time_multipliers", yaml_numbers(problem.time_multipliers));
  if (problem.score_rules.unscored_optional) add("unscored_tests", "optional");
  if (problem.score_rules.counts_whole) add("score_mode", "max");
  if (problem.score_rules.step > 0)
    add("score_step", fmt::format("{:.12g}", problem.score_rules.step));
  if (!problem.attachments.empty()) add("attachments", yaml_list(problem.attachments));
  return yaml;
}

void write_attachments(const fs::path& root, Package& package, const fs::path& folder) {
  for (const fs::path& path : package.attachments) {
    if (!fs::is_regular_file(root / path)) {
      if (path.filename() != "templates")
        package.notes.push_back(path.string() + " is left out: it is no file");
      continue;
    }
    fs::create_directories(folder);
    write_file(folder / path.filename(), Fd::open(root / path, O_RDONLY));
    package.problem.attachments.push_back(path.filename().string());
  }
}

void write_statement(Judge& judge, const fs::path& root, Package& package, const fs::path& folder) {
  if (package.statement.name == "statement.md") package.statement.bytes += package.sample_talks;
  write_sources({package.statement}, folder);
  for (const auto& [name, path] : package.pictures) {
    try {
      lowercase(path.extension().string()) == ".pdf"
          ? draw_pdf(judge, root / path, folder / name)
          : write_file(folder / name, Fd::open(root / path, O_RDONLY));
    } catch (const InputError& error) {
      package.notes.push_back(
          fmt::format("the picture {} is left out: {}", path.string(), error.what()));
    }
  }
}

std::string one_line_yaml(const std::string& text) {
  return yaml_text(harmless_line(preview(trimmed(text), 300)));
}

}  // namespace

std::string group_yaml(const Subtask& subtask) {
  std::string yaml =
      fmt::format("  - name: {}\n    score: {}\n", yaml_text(subtask.name), subtask.max_score);
  if (subtask.scoring != Scoring::all) {
    yaml += fmt::format("    scoring: {}\n",
                        scoring_names.at(static_cast<std::size_t>(subtask.scoring)));
  }
  if (!subtask.prerequisites.empty())
    yaml += fmt::format("    requires: {}\n", yaml_list(subtask.prerequisites));
  if (!subtask.validator_flags.empty())
    yaml += fmt::format("    validator_flags: {}\n", yaml_list(subtask.validator_flags));
  yaml += "    tests:\n";
  for (const Test& test : subtask.tests) yaml += fmt::format("      - {}\n", test_yaml(test));
  return yaml;
}

void write_program(const Program& program, const fs::path& path) {
  if (program.files.size() != 1) return write_sources(program.files, path);
  write_sources({{path.filename().string(), program.files[0].bytes}}, path.parent_path());
}

void write_problem_files(Judge& judge, const fs::path& root, Package& package,
                         const fs::path& folder) {
  const Problem& problem = package.problem;
  write_statement(judge, root, package, folder);
  write_attachments(root, package, folder / "attachments");
  write_tests(root, package, {.folder = folder / "tests"});
  for (const PackageSolution& solution : package.solutions) {
    write_program(solution.reference.program, folder / "solutions" / solution.reference.name);
  }
  if (problem.task.interactor) write_sources(problem.task.interactor->files, folder / "interactor");
  if (const auto& tree = problem.score_tree; tree && tree->grader)
    write_sources(tree->grader->files, folder / "grader");
  for (const auto& [language, files] : problem.starters)
    write_sources(files, folder / "starter" / language);
  if (problem.checker.program) write_sources(problem.checker.program->files, folder / "checker");
  for (const auto& [language, files] : problem.task.drivers) {
    write_sources(files, folder / "include" / language);
  }
}

void write_problem_settings(const Package& package, const fs::path& folder) {
  const Problem& problem = package.problem;
  std::string yaml = fmt::format("title: {}\nkind: {}\n", one_line_yaml(problem.title),
                                 problem.task.declared().name);
  if (!problem.credit.empty()) yaml += fmt::format("credit: {}\n", one_line_yaml(problem.credit));
  yaml += fmt::format("points: {}\ntime_limit: {}\nmemory_limit: {}\n", problem.points,
                      yaml_time(problem.time_limit), yaml_size(problem.memory_limit));
  yaml += rare_settings_yaml(problem) + checker_yaml(problem.checker) + task_yaml(problem.task);
  if (problem.validator) {
    write_sources(problem.validator->files, folder / "validator");
    yaml += "validator: validator\n";
  }
  if (problem.main_solution) {
    yaml += fmt::format("main_solution: {}\n", yaml_text(problem.main_solution->name));
  }
  if (!problem.samples.empty()) yaml += "samples:\n";
  for (const Sample& sample : problem.samples) {
    yaml += fmt::format("  - input: {}\n    output: {}\n", yaml_text(sample.input),
                        yaml_text(sample.output));
  }
  yaml += "groups:\n";
  for (const PackageSubtask& subtask : package.subtasks) {
    Subtask group{subtask.name, subtask.points, subtask.scoring, subtask.prerequisites};
    for (const PackageTest& test : subtask.tests) group.tests.push_back(test.stored);
    yaml += group_yaml(group);
  }
  if (const auto& tree = problem.score_tree) {
    yaml +=
        fmt::format("score_tree:\n  full_score: {}\n{}  root:\n    {}", tree->full_score,
                    tree->grader ? "  grader: grader\n" : "", score_node_yaml(tree->root, "    "));
  }
  write_file(folder / "problem.yaml", yaml);
  write_expectations(package, folder / "solutions");
}

}  // namespace grader
