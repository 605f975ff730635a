#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "packages/cms/reader.hpp"
#include "packages/statement/statement.hpp"

namespace grader {
namespace {

/// The settings of a task's type. Each is null unless it is given.
struct TpsParameters {
  Yaml compilation;
  Yaml input;
  Yaml output;
  Yaml evaluation;
  Yaml processes;
  Yaml user_io;
};

/// Protocol 2 has CMS's own list for the type.
TpsParameters listed_parameters(const Yaml& list, Task::Kind kind) {
  const std::vector<Yaml> items = list.items();
  const std::size_t count = kind == Task::Kind::output_only ? 1 : 3;
  if (items.size() != count) list.fail(fmt::format("expected {}", counted(count, "value")));
  if (kind == Task::Kind::output_only) return {.evaluation = items[0]};
  if (kind == Task::Kind::communication)
    return {.compilation = items[1], .processes = items[0], .user_io = items[2]};
  const std::vector<Yaml> files = items[1].items();
  if (files.size() != 2) list.fail("expected the names of an input and an output file");
  return {items[0], files[0], files[1], items[2]};
}

/// Protocol 1 has a map, written as a text.
TpsParameters tps_parameters(const Yaml& json, Task::Kind kind) {
  const Yaml& given = json.get("task_type_params");
  const Yaml all =
      given.is_text() ? Yaml::parse(given.text(), "problem.json: task_type_params") : given;
  if (all && !all.is_map()) return listed_parameters(all, kind);
  std::vector<std::string> keys = words_of(
      "compilation io_0_inputfile io_1_outputfile output_eval num_processes user_io user_managers");
  for (std::string& key : keys)
    key.insert(0, "task_type_parameters_" + json["task_type"].text() + "_");
  all.allow_keys(keys);
  // CMS takes a checker wherever it finds one, whatever `output_eval` says.
  return {all.get(keys[0]), all.get(keys[1]), all.get(keys[2]), {},
          all.get(keys[4]), all.get(keys[5])};
}

void take_tps_task(const PackageFolder& folder, const Yaml& json, Problem& problem) {
  using enum Task::Kind;
  Task& task = problem.task;
  task.kind = std::array{batch, communication, output_only}.at(
      json["task_type"].choice({"batch", "communication", "outputonly"}));
  const TpsParameters parameters = tps_parameters(json, task.kind);
  if (task.kind != output_only && !parameters.compilation.is("alone")) {
    const std::string code = json.get("code").text_or("solution");
    // TPS calls a stub a grader too.
    take_cms_drivers(folder, "graders", "grader", code, problem);
    if (task.kind == communication) take_cms_drivers(folder, "graders", "stub", code, problem);
  }
  if (task.kind == communication) {
    task.paths = parameters.user_io && parameters.user_io.choice({"std_io", "fifo_io"}) == 1;
    if (parameters.processes)
      task.processes = parameters.processes.integer(1, Task::most_processes);
    take_cms_checker(cms_program(folder, "graders", {"manager"}), problem);
    if (!problem.checker.program) throw InputError("graders/manager.cpp is missing");
    return;
  }
  task.files = {parameters.input.text_or(""), parameters.output.text_or("")};
  const bool by_diff =
      parameters.evaluation && parameters.evaluation.choice({"comparator", "diff"}) == 1;
  take_cms_checker(by_diff ? std::nullopt : cms_program(folder, "checker", {"checker"}), problem);
  if (parameters.evaluation && !by_diff && !problem.checker.program)
    throw InputError("checker/checker.cpp is missing");
}

PackageTest tps_test(const PackageFolder& folder, const std::string& name, const Task& task) {
  PackageTest test{{.name = plain_name(name)}, folder.named_file("tests/" + name + ".in")};
  const std::string answer = "tests/" + name + ".out";
  if (task.declared().has_output || folder.holds(answer)) test.answer = folder.named_file(answer);
  return test;
}

void take_tps_subtasks(const PackageFolder& folder, Package& package) {
  const Task& task = package.problem.task;
  for (const fs::path& path : folder.entries("subtasks")) {
    if (path.extension() != ".json") continue;
    const Yaml json = folder.yaml(path);
    json.allow_keys({"score", "testcases"});
    PackageSubtask subtask{plain_name(path.stem().string()), json["score"].number(0, 1e9),
                           Scoring::min};
    for (const std::string& name : json["testcases"].texts()) {
      subtask.tests.push_back(tps_test(folder, name, task));
    }
    package.subtasks.push_back(std::move(subtask));
  }
  if (!package.subtasks.empty()) return;
  PackageSubtask all{"all", 100, Scoring::sum};
  for (const fs::path& path : folder.entries("tests")) {
    if (path.extension() == ".in")
      all.tests.push_back(tps_test(folder, path.stem().string(), task));
  }
  package.subtasks = {all};
}

/// An export keeps each solution's verdict, but not the subtasks that were excepted from it. So
/// only the model solution's result is known in full.
void take_tps_solutions(const PackageFolder& folder, Package& package) {
  using enum Verdict;
  for (const fs::path& place : folder.entries("solutions")) {
    const std::string kind = place.filename().string();
    for (const fs::path& path : folder.entries(place)) {
      PackageSolution solution{
          {path.lexically_relative("solutions").string(), folder.program(path)}};
      std::vector<Verdict>& verdicts = solution.reference.verdicts;
      verdicts = {wrong_answer, time_limit, memory_limit, output_limit, runtime_error};
      if (kind == "correct" || kind == "partially_correct" || kind == "failed")
        verdicts.insert(verdicts.begin(), accepted);
      if (kind == "correct") solution.reference.score_range = {1e-3, 1e18};
      if (kind == "model_solution") {
        verdicts = {accepted};
        solution.bounds_time_limit = true;
      }
      package.solutions.push_back(std::move(solution));
    }
  }
}

}  // namespace

Package read_tps_package(const fs::path& root) {
  const PackageFolder folder(root);
  const Yaml json = folder.yaml("problem.json");
  if (!json.get("task_type")) {
    throw InputError(
        "it is the source of a TPS task; run `tps export CMS`, and import what that makes");
  }
  json.allow_keys(
      words_of("protocol_version code name time_limit memory_limit score_precision task_type "
               "task_type_params feedback_level score_mode"));
  Package package{.format = "CMS TPS"};
  Problem& problem = package.problem;
  problem.title = json.get("name").text_or("");
  take_tps_task(folder, json, problem);
  problem.time_limit = std::chrono::seconds(1);
  problem.memory_limit = 256 * mib;
  if (problem.task.declared().runs_program) {
    problem.time_limit = Duration(std::llround(json["time_limit"].number(0.001, 1e6) * 1e6));
    problem.memory_limit = std::llround(json["memory_limit"].number(1, 1e15));
    take_tps_solutions(folder, package);
  }
  take_tps_subtasks(folder, package);
  finish_cms_tests(package);
  std::vector<fs::path> statements = folder.entries("statements");
  std::stable_partition(statements.begin(), statements.end(), [](const fs::path& path) {
    return path.filename().string().starts_with("en");
  });
  take_statement(folder, statements, package);
  take_cms_scoring(json, package);
  package.attachments = folder.entries("attachments");
  return package;
}

}  // namespace grader
