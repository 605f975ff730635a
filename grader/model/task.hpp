#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/fields.hpp"
#include "model/program.hpp"
#include "model/run.hpp"

// The kinds of problem. Each is declared here, and has a file under judge/tasks/ that runs it.
namespace grader {

struct TaskKind;

/// The tests of a problem that has them as code.
struct UnitTests {
  std::string framework;          ///< The id of a file under frameworks/.
  std::vector<SourceFile> files;  ///< All that is under the problem's tests/.
  /// The names of the main solution's files, by which the tests know a solution.
  std::vector<std::string> solution_files;
  /// The solution runs in the tests' process, even if the framework could keep it apart.
  bool same_process = false;
};
GRADER_FIELDS(UnitTests, framework, files, solution_files, same_process);

/// How a solution is built and run. A setting keeps its default unless the kind takes its key.
struct Task {
  /// In the order of `task_kinds`. Stored fingerprints depend on it, so add at the end.
  enum class Kind { batch, interactive, multi_pass, communication, output_only, unit_tests };
  static constexpr int most_processes = 16;

  Kind kind = Kind::batch;
  FilesByLanguage drivers;  ///< Files that are built with each solution.
  /// The name, without the extension, that a lone solution file gets beside the drivers.
  std::string solution_name;
  NamedFiles files;
  /// In testlib's protocol, this program talks with the solution, and the checker then reads what
  /// it wrote.
  std::optional<Program> interactor;
  int passes = 1;            ///< The most times that the solution runs on one test.
  bool interactive = false;  ///< The solution talks with the checker in each pass.
  int processes = 1;
  bool paths = false;  ///< The processes get their pipes as arguments, not as standard streams.
  /// How much a solution may write in a folder of its own. With any, it may start processes too.
  Bytes scratch = 0;
  UnitTests unit;
  /// Set if a Makefile builds it: the name of what that makes, or "" if it makes one program.
  std::optional<std::string> made;
  bool check_memory = false;
  std::vector<std::string> args;  ///< The arguments of tests that have none of their own.

  const TaskKind& declared() const;
  /// Whether one of the problem's programs runs at the same time as the solution.
  bool talks() const;
};
GRADER_FIELDS(Task, kind, drivers, solution_name, files, interactor, passes, interactive, processes,
              paths, scratch, unit, made, check_memory, args);

/// All that the rest of the grader knows about a kind. Ask this, and never which kind a task is.
struct TaskKind {
  using Settings = std::vector<std::string>;

  std::string_view name;  ///< The value of `kind` in problem.yaml.
  std::string_view keys;  ///< Which of the kind-specific keys of problem.yaml it takes.
  /// Its checker must be a program in one of these. Empty if any checker will do.
  std::string_view protocols;
  bool runs_program = true;  ///< Otherwise students hand in the outputs themselves.
  /// The solution turns an input into an output that can be checked later, or kept as an answer.
  bool has_output = false;
  bool always_talks = false;
  bool fits_icpc = false;  ///< An ICPC package can hold it.
  /// Its tests are code: a framework lists and judges them, and each has a message of its own.
  bool has_test_code = false;
  /// What a result depends on besides programs. A change makes stored results stale.
  Settings (*settings)(const Task&) = [](const Task&) { return Settings(); };
};

inline constexpr std::array task_kinds{
    TaskKind{.name = "batch",
             .keys = "files scratch args build program check_memory",
             .has_output = true,
             .fits_icpc = true,
             .settings = [](const Task& task) -> TaskKind::Settings {
               if (task.files == NamedFiles{}) return {};
               return {task.files.input, task.files.output};
             }},
    TaskKind{.name = "interactive",
             .keys = "interactive interactor",
             .protocols = "icpc testlib",
             .always_talks = true,
             .fits_icpc = true},
    TaskKind{.name = "multi-pass",
             .keys = "interactive passes",
             .protocols = "icpc",
             .fits_icpc = true,
             .settings = [](const Task& task) -> TaskKind::Settings {
               return {std::to_string(task.passes), task.interactive ? "interactive" : ""};
             }},
    TaskKind{.name = "communication",
             .keys = "interactive processes pipes",
             .protocols = "cms",
             .always_talks = true,
             .settings = [](const Task& task) -> TaskKind::Settings {
               return {std::to_string(task.processes), task.paths ? "paths" : ""};
             }},
    TaskKind{.name = "output-only",
             .keys = "output_only",
             .runs_program = false,
             .has_output = true,
             .settings = [](const Task&) -> TaskKind::Settings { return {"output only"}; }},
    TaskKind{.name = "unit-tests",
             .keys = "framework same_process scratch",
             .has_test_code = true,
             .settings = [](const Task& task) -> TaskKind::Settings {
               TaskKind::Settings settings = task.unit.solution_files;
               settings.push_back(task.unit.framework);
               settings.emplace_back(task.unit.same_process ? "same process" : "");
               for (const SourceFile& file : task.unit.files)
                 settings.insert(settings.end(), {file.name, file.bytes});
               return settings;
             }},
};

inline const TaskKind& Task::declared() const {
  return task_kinds.at(static_cast<std::size_t>(kind));
}

inline bool Task::talks() const {
  return interactive || declared().always_talks;
}

}  // namespace grader
